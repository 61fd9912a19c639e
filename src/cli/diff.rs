//! `zandbak diff`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use zandbak::internal::golden::diff::{self, Blessed, Comparison, DEFAULT_TOLERANCE, Report};

use super::{Outcome, note, print, values};

const EXAMPLES: &str = "\
Examples:
  zandbak diff before.zbk after.zbk
  zandbak diff golden.png actual.png --tolerance 0.05
  zandbak diff golden/ actual/ --report report.html
  zandbak diff golden/ actual/ --bless

Exit status: 0 if they are the same, 1 if they differ, 2 for an error.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Diff {
    /// The golden result: a dump folder, a series or a suite of them, a grid, a save or an image
    a: PathBuf,
    /// The result to check
    b: PathBuf,
    /// How far colours and depths may differ, from 0 (not in any bit) to 1
    #[arg(long, value_name = "SCORE", default_value_t = DEFAULT_TOLERANCE)]
    #[arg(value_parser = |text: &str| values::number_in(0.0..=1.0)(text).map(|score| score as f32))]
    tolerance: f32,
    /// Where to write the heat map of images that differ [default: beside B, as NAME.diff.png]
    #[arg(long, value_name = "FILE")]
    heat_map: Option<PathBuf>,
    /// Write one HTML page, with the golden, the actual and the difference side by side
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Accept B: copy it over A, and list the files that this changes
    #[arg(long)]
    bless: bool,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    same: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    blessed: Option<Vec<Blessed>>,
    #[serde(flatten)]
    report: &'a Report,
}

impl Diff {
    pub(super) fn execute(self) -> Result<Outcome> {
        let comparison =
            Comparison { tolerance: self.tolerance, heat_map: self.heat_map, page: self.report };
        let mut blessed = None;
        if self.bless {
            comparison.check_outputs(&self.a, &self.b)?;
            blessed.insert(diff::bless(&self.a, &self.b)?).iter().for_each(note);
            note(format_args!("blessed: {} is now as {}", self.a.display(), self.b.display()));
        }
        let report = comparison.run(&self.a, &self.b)?;
        if self.json {
            print(serde_json::to_string(&Json {
                same: report.is_same(),
                blessed,
                report: &report,
            })?)?;
        } else {
            print(&report)?;
        }
        Ok(if report.is_same() { Outcome::Success } else { Outcome::Failure })
    }
}
