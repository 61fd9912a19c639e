//! What many spans of the same pass add up to.

use std::fmt;

use serde::Serialize;
use zandbak_compute::gpu::{Span, Timeline};

/// The times of one pass, or of one span on the CPU.
#[derive(Clone, Debug, Serialize)]
pub struct PassTime {
    /// Its label.
    pub name: String,
    /// `gpu` or `cpu`.
    pub on: &'static str,
    /// How often it ran.
    pub count: usize,
    /// The median run.
    pub median_ms: f64,
    /// The run that 99% were no slower than.
    pub p99_ms: f64,
    /// All runs together.
    pub total_ms: f64,
}

/// A row for each label: the GPU's, and then the CPU's, in the order that they first ran.
pub fn summarise(spans: &[Span]) -> Vec<PassTime> {
    let mut groups: Vec<(&Span, Vec<f64>)> = Vec::new();
    for span in spans {
        let millis = span.duration_secs * 1e3;
        match groups
            .iter_mut()
            .find(|(first, _)| (first.timeline, &first.label) == (span.timeline, &span.label))
        {
            Some((_, times)) => times.push(millis),
            None => groups.push((span, vec![millis])),
        }
    }
    groups.sort_by_key(|(first, _)| first.timeline);
    let row = |(first, mut times): (&Span, Vec<f64>)| {
        times.sort_by(f64::total_cmp);
        let percentile = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1];
        PassTime {
            name: first.label.clone(),
            on: if first.timeline == Timeline::Gpu { "gpu" } else { "cpu" },
            count: times.len(),
            median_ms: percentile(50),
            p99_ms: percentile(99),
            total_ms: times.iter().sum(),
        }
    };
    groups.into_iter().map(row).collect()
}

impl PassTime {
    /// The line above a column of these.
    pub const HEADING: &str =
        "on   pass                         runs  median ms     p99 ms   total ms";
}

impl fmt::Display for PassTime {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, on, count, median_ms, p99_ms, total_ms } = self;
        write!(
            formatter,
            "{on:<5}{name:<26}{count:>7}{median_ms:>11.3}{p99_ms:>11.3}{total_ms:>11.3}"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let span = |millis: u32| Span {
            timeline: Timeline::Gpu,
            label: "step".into(),
            start_secs: 0.0,
            duration_secs: f64::from(millis) / 1e3,
        };
        let rows = summarise(&(1..=200).rev().map(span).collect::<Vec<_>>());
        assert_eq!(
            (rows.len(), rows[0].count, rows[0].median_ms, rows[0].p99_ms),
            (1, 200, 100.0, 198.0)
        );
    }
}
