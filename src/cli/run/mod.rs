//! `zandbak run`: simulate with no window, and write the results.

mod outputs;
mod progress;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use zandbak::{Edits, Gpu, Sandbox, World};

use super::{Outcome, WorldOptions, note};
use outputs::{OutputOptions, Outputs};
use progress::Progress;

/// Ticks between looks at the progress bar and at Ctrl-C.
const TICKS_PER_SLICE: u64 = 32;

const EXAMPLES: &str = "\
Examples:
  zandbak run dam --ticks 300 --png dam.png
  zandbak run valley.png --size 256x128x256 --until-rest --ticks 5000 --save valley.zbk
  zandbak run volcano --ticks 600 --record volcano.gif --resolution 640x360 --record-camera orbit
  zandbak run scene.toml --ticks 600 --dump actual --dump-every 120

Ctrl-C stops early, and still writes --save and --record.";

#[derive(Args, Default)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    /// A built-in name, or a file: .toml, .zbk, .npy, .vox, .png, .jpg or .tif
    world: PathBuf,
    /// Advance this many more ticks, of 1/60 s each
    #[arg(long, value_name = "N", default_value_t = 0)]
    ticks: u64,
    /// Stop early once nothing can move; --ticks is then the limit, and reaching it exits with 1
    #[arg(long)]
    until_rest: bool,
    /// Apply edits by tick, recorded in the window or written by hand
    #[arg(long, value_name = "FILE")]
    edits: Option<PathBuf>,
    /// Step every chunk on every tick; the result is the same, only slower
    #[arg(long)]
    no_sleep: bool,
    #[command(flatten)]
    options: WorldOptions,
    #[command(flatten)]
    outputs: OutputOptions,
}

impl Run {
    pub(super) fn execute(self) -> Result<Outcome> {
        self.outputs.check_paths()?;
        let gpu = Gpu::new()?;
        let world = World::open(&self.world, &self.options.on(Some(&gpu)))?;
        let ticks = world.setting.tick..=world.setting.tick.saturating_add(self.ticks);
        let edits = self.edits.as_ref().map(|path| Edits::read(path, &world.materials));
        let edits = edits.transpose()?.unwrap_or_default();
        let left_out = edits.all().iter().filter(|(tick, _)| !ticks.contains(tick)).count();
        if left_out > 0 {
            note(format_args!(
                "note: {left_out} edits are outside ticks {ticks:?}, and are left out"
            ));
        }
        let mut sandbox = Sandbox::new(&gpu, world)?;
        sandbox.allow_sleep(!self.no_sleep);
        let mut outputs = Outputs::start(&self.outputs, &sandbox, ticks.clone())?;

        let outcome = self.advance(&mut sandbox, *ticks.end(), &edits, &mut outputs)?;
        let tick = sandbox.tick();
        match outcome {
            Outcome::Success => outputs.finish(&mut sandbox)?,
            Outcome::Failure => {
                outputs.finish(&mut sandbox)?;
                note(format_args!("not at rest by tick {tick}, the limit that --ticks sets"));
            }
            Outcome::Interrupted => {
                note(format_args!("interrupted at tick {tick}"));
                outputs.salvage(&sandbox)?;
            }
        }
        Ok(outcome)
    }

    fn advance(
        &self,
        sandbox: &mut Sandbox,
        end: u64,
        edits: &Edits,
        outputs: &mut Outputs,
    ) -> Result<Outcome> {
        let progress = Progress::start(sandbox.tick(), end)?;
        edits.apply_due(sandbox)?;
        outputs.at_tick(sandbox)?;
        loop {
            let from = sandbox.tick();
            let next_edit = edits.next_tick_after(from).filter(|&tick| tick <= end);
            let stops =
                [next_edit, outputs.next_tick_after(from), from.checked_add(TICKS_PER_SLICE)];
            let ticks = stops.into_iter().flatten().fold(end, u64::min) - from;
            // A world is not at rest while an edit is still to come.
            let has_rested = if self.until_rest && next_edit.is_none() {
                sandbox.step_until_rest(ticks)?
            } else {
                sandbox.step(ticks).map(|()| false)?
            };
            if sandbox.tick() > from {
                edits.apply_due(sandbox)?;
                outputs.at_tick(sandbox)?;
            }
            progress.reach(sandbox.tick());
            if has_rested || ticks == 0 {
                let is_short = self.until_rest && !has_rested;
                return Ok(if is_short { Outcome::Failure } else { Outcome::Success });
            }
            if progress.is_interrupted() {
                return Ok(Outcome::Interrupted);
            }
        }
    }
}
