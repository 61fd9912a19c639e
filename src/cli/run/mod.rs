//! `zandbak run`: simulate with no window, and write the results.

mod filming;
mod output;
mod picture;
mod profiling;
mod progress;
mod results;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use zandbak::{Edits, Gpu, Materials, Sandbox, World};

use super::{Outcome, WorldOptions, note};
use output::Output;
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

#[derive(Args)]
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
    results: results::ResultOptions,
    #[command(flatten)]
    picture: picture::PictureOptions,
    #[command(flatten)]
    film: filming::FilmOptions,
    #[command(flatten)]
    profile: profiling::ProfileOptions,
}

type Outputs<'a> = Vec<Box<dyn Output + 'a>>;

impl Run {
    pub(super) fn execute(self) -> Result<Outcome> {
        self.check_file_names()?;
        let gpu = Gpu::new()?;
        let world = World::open(&self.world, &self.options.on(Some(&gpu)))?;
        let ticks = world.state.tick..=world.state.tick.saturating_add(self.ticks);
        let edits = self.read_edits(&world.materials, &ticks)?;
        let mut sandbox = Sandbox::new(&gpu, world)?;
        sandbox.allow_sleep(!self.no_sleep);
        let progress = Progress::start(&ticks)?;
        let mut outputs = self.start_outputs(&sandbox, &ticks)?;

        let outcome = self.advance(&mut sandbox, *ticks.end(), &edits, &mut outputs, progress)?;
        let tick = sandbox.tick();
        match outcome {
            Outcome::Success => {}
            Outcome::Failure => {
                note(format!("not at rest by tick {tick}, the limit that --ticks sets"))
            }
            Outcome::Interrupted => note(format!("interrupted at tick {tick}")),
        }
        // One output that fails does not lose the others.
        let is_interrupted = matches!(outcome, Outcome::Interrupted);
        let finished =
            outputs.into_iter().map(|output| output.finish(&mut sandbox, is_interrupted));
        finished.collect::<Vec<_>>().into_iter().collect::<Result<()>>().map(|()| outcome)
    }

    /// No result may replace another, or an input. Only a save may replace the world it came from.
    fn check_file_names(&self) -> Result<()> {
        let identity = |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path));
        let inputs = [&self.world].into_iter().chain(&self.edits).chain(&self.options.materials);
        let inputs: Vec<_> = inputs.filter_map(|path| path.canonicalize().ok()).collect();
        let mut results = Vec::from_iter(self.results.save.iter().flat_map(identity));
        let others =
            [&self.results.png, &self.results.depth, &self.film.record, &self.profile.trace];
        for path in others.into_iter().flatten() {
            let (name, file) = (path.display(), identity(path)?);
            ensure!(!inputs.contains(&file), "cannot write {name}: this run reads it");
            ensure!(!results.contains(&file), "{name} is named for two results");
            results.push(file);
        }
        Ok(())
    }

    fn read_edits(&self, materials: &Materials, ticks: &RangeInclusive<u64>) -> Result<Edits> {
        let Some(path) = &self.edits else { return Ok(Edits::default()) };
        let edits = Edits::read(path, materials)?;
        let left_out = edits.all().iter().filter(|(tick, _)| !ticks.contains(tick)).count();
        if left_out > 0 {
            let (first, last) = (ticks.start(), ticks.end());
            note(format!(
                "note: this run covers ticks {first} to {last}, which leaves out {left_out} of the edits"
            ));
        }
        Ok(edits)
    }

    fn start_outputs(&self, sandbox: &Sandbox, ticks: &RangeInclusive<u64>) -> Result<Outputs<'_>> {
        let view = self.picture.view_of(sandbox)?;
        let mut outputs: Outputs = vec![Box::new(self.results.start(sandbox, &view)?)];
        if let Some(film) = self.film.start(sandbox, &view, ticks)? {
            outputs.push(Box::new(film));
        }
        outputs.push(Box::new(self.profile.start(sandbox, &view, ticks)?));
        Ok(outputs)
    }

    fn advance(
        &self,
        sandbox: &mut Sandbox,
        end: u64,
        edits: &Edits,
        outputs: &mut Outputs,
        progress: Progress,
    ) -> Result<Outcome> {
        let arrive = |sandbox: &mut Sandbox, outputs: &mut Outputs| {
            edits.apply_due(sandbox)?;
            progress.reach(sandbox.tick());
            outputs.iter_mut().try_for_each(|output| output.at_stop(sandbox))
        };
        arrive(sandbox, outputs)?;
        while !progress.is_interrupted() {
            let from = sandbox.tick();
            let next_edit = edits.next_tick_after(from).filter(|&tick| tick <= end);
            let stops = outputs.iter().map(|output| output.next_stop_after(from));
            let stops = stops.chain([next_edit, from.checked_add(TICKS_PER_SLICE)]);
            let ticks = stops.flatten().fold(end, u64::min) - from;
            // A world is not at rest while an edit is still to come.
            let has_rested = if self.until_rest && next_edit.is_none() {
                sandbox.step_until_rest(ticks)?
            } else {
                sandbox.step(ticks).map(|()| false)?
            };
            if sandbox.tick() > from {
                arrive(sandbox, outputs)?;
            }
            if has_rested || ticks == 0 {
                let is_short = self.until_rest && !has_rested;
                return Ok(if is_short { Outcome::Failure } else { Outcome::Success });
            }
        }
        Ok(Outcome::Interrupted)
    }
}
