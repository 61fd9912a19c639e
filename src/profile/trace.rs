//! `--trace`: every pass and span of a run, as a Chrome trace for Perfetto or chrome://tracing.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};
use zandbak_compute::Gpu;
use zandbak_compute::gpu::{Span, Timeline};

use super::{PassTime, summarise};
use crate::formats::atomic;

/// Times everything on a device from when it starts until it is written.
pub struct Trace {
    gpu: Gpu,
    counters: Vec<(&'static str, f64, u64)>,
}

impl Trace {
    /// Starts one, if the adapter has timestamps.
    pub fn start(gpu: &Gpu) -> Result<Self> {
        gpu.profiler.start()?;
        Ok(Self { gpu: gpu.clone(), counters: Vec::new() })
    }

    /// Adds a point, as of now, to the graph of this name.
    pub fn count(&mut self, name: &'static str, value: u64) {
        self.counters.push((name, self.gpu.profiler.now_secs(), value));
    }

    /// Waits for the GPU, writes the file, and returns its summary.
    pub fn write(self, path: &Path) -> Result<Vec<PassTime>> {
        self.gpu.wait()?;
        let spans = self.gpu.profiler.take();
        self.gpu.profiler.stop();
        let summary = summarise(&spans);
        let names = [(Timeline::Gpu, self.gpu.name()), (Timeline::Cpu, "CPU".into())].map(|(timeline, name)| {
            json!({ "ph": "M", "name": "thread_name", "pid": 1, "tid": timeline as u8, "args": { "name": name } })
        });
        let counters = self.counters.iter().map(|(name, secs, value)| {
            json!({ "ph": "C", "name": name, "pid": 1, "ts": secs * 1e6, "args": { "chunks": value } })
        });
        atomic::write(path, |out| {
            // The events are streamed, since a long run has millions.
            write!(out, r#"{{"summary":{},"traceEvents":["#, serde_json::to_string(&summary)?)?;
            for (at, event) in
                names.into_iter().chain(counters).chain(spans.iter().map(event)).enumerate()
            {
                write!(out, "{}\n{event}", if at == 0 { "" } else { "," })?;
            }
            Ok(writeln!(out, "]}}")?)
        })?;
        Ok(summary)
    }
}

fn event(span: &Span) -> Value {
    let (start, duration) = (span.start_secs * 1e6, span.duration_secs * 1e6);
    json!({ "ph": "X", "name": span.label, "pid": 1, "tid": span.timeline as u8, "ts": start, "dur": duration })
}
