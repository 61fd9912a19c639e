//! `zandbak bench`.

use anyhow::{Result, ensure};
use clap::Args;
use zandbak::internal::bench::{Bench, Row};
use zandbak::internal::text::Inputs;
use zandbak::{Gpu, RULES_VERSION};

use super::{Outcome, WorldOptions, print, with_warnings};

const EXAMPLES: &str = "\
Examples:
  zandbak bench                                     The whole table
  zandbak bench --only '256x256x256 sand' --passes  Some rows, with each pass's time
  zandbak bench demo --json                         One world, as JSON";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Benchmark {
    /// Time this world instead of the benchmark's own
    world: Option<String>,
    /// Time only the rows whose names contain this (may be repeated)
    #[arg(long, value_name = "TEXT")]
    only: Vec<String>,
    /// Give each pass's time under every row, which slows the rows a little
    #[arg(long)]
    passes: bool,
    /// Print one JSON object at the end instead of a table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: WorldOptions,
}

impl Benchmark {
    pub(super) fn execute(self) -> Result<Outcome> {
        ensure!(
            self.world.is_some() || self.options == WorldOptions::default(),
            "--size, --seed and --materials need a WORLD: the benchmark's own are fixed"
        );
        let gpu = Gpu::new()?;
        let compared = if gpu.is_software() { "cpu_ms" } else { "wall_ms" };
        let mut rows = Vec::new();
        let mut report = |row: &Row| {
            if !self.json && rows.is_empty() {
                print(format_args!("{}; speeds compare {compared}\n{}", gpu.name(), Row::HEADING))?;
            }
            rows.push(row.clone());
            if self.json { Ok(()) } else { print(row) }
        };
        let mut bench = Bench::new(&gpu, self.only, self.passes, &mut report);
        match &self.world {
            Some(world) => with_warnings(&mut Inputs::default(), |inputs| {
                inputs.track(|| bench.run_world(world, &self.options.on(Some(&gpu))))
            })?,
            None => bench.run()?,
        }
        ensure!(
            !rows.is_empty(),
            "no row's name contains the text of --only: run without it to see them"
        );
        if self.json {
            let version = env!("CARGO_PKG_VERSION");
            print(serde_json::json!({
                "adapter": gpu.name(), "version": version, "rules_version": RULES_VERSION, "compared": compared, "rows": rows,
            }))?;
        }
        Ok(Outcome::Success)
    }
}
