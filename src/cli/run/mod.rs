//! `zandbak run`: simulate with no window, and write the results.

mod dumping;
mod filming;
mod logging;
mod output;
mod picture;
mod profiling;
mod progress;
mod results;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Error, Result};
use clap::Args;
use zandbak::internal::formats::Outputs;
use zandbak::internal::formats::scene::BuiltIn;
use zandbak::internal::signals::Signals;
use zandbak::internal::text::Inputs;
use zandbak::{Edits, Gpu, OpenOptions, Sandbox, World};

use super::{Outcome, WorldOptions, note, with_warnings};
use output::{Ending, Output, all_of};
use progress::Progress;

/// Ticks between looks at the progress bar and at signals.
const TICKS_PER_SLICE: u64 = 32;

const EXAMPLES: &str = "\
Examples:
  zandbak run dam --ticks 300 --png dam.png
  zandbak run valley.png --size 256x128x256 --until-rest --ticks 5000 --save valley.zbk
  zandbak run volcano --ticks 600 --record volcano.gif --resolution 640x360 --record-camera orbit
  zandbak run scene.toml --ticks 600 --dump actual --dump-every 120
  zandbak run desert --set 'wind.velocity=[9,0,0]' --ticks 600 --log windy.csv --log-every 10

A run that Ctrl-C, a signal or an error stops still writes --save, --log and --record.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    /// A built-in name, or a file: a scene, a save, a grid, a .vox model, a mesh or a heightmap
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
    log: logging::LogOptions,
    #[command(flatten)]
    picture: picture::PictureOptions,
    #[command(flatten)]
    film: filming::FilmOptions,
    #[command(flatten)]
    profile: profiling::ProfileOptions,
}

type Writers<'a> = Vec<Box<dyn Output + 'a>>;

/// Why a run did not reach its end.
enum Stop {
    Signal(u8),
    World(Error),
    Output(Error),
}

impl Run {
    pub(super) fn execute(self) -> Result<Outcome> {
        self.results.dump.mark_stale()?;
        let named = [&self.world].into_iter().filter(|world| BuiltIn::named(world).is_none());
        let mut inputs = named.chain(&self.edits).chain(&self.options.materials).collect();
        let (gpu, world, edits) = with_warnings(&mut inputs, |inputs| self.open(inputs))?;
        let mut outputs = Outputs::sparing(&inputs);
        let first_tick = world.state.tick;
        let ticks = self.ticks_from(first_tick);
        self.claim(&mut outputs, &ticks)?;
        let mut sandbox = Sandbox::new(&gpu, world)?;
        sandbox.allow_sleep(!self.no_sleep);
        let signals = Signals::catch()?;
        let mut writers = self.start_writers(&sandbox, &ticks, &edits, &outputs)?;
        self.results.dump.clear(first_tick, &outputs)?;
        let progress = Progress::start(&ticks)?;
        let ended =
            self.advance(&mut sandbox, *ticks.end(), &edits, &mut writers, &progress, &signals);
        drop(progress);

        let tick = sandbox.tick();
        let (ending, outcome) = match ended {
            Ok(outcome) => (Ending::Complete, Ok(outcome)),
            Err(Stop::World(error)) if tick == first_tick => return Err(error),
            Err(Stop::World(error)) => (Ending::Abandoned, Err(error)),
            Err(Stop::Output(error)) => (Ending::CutShort, Err(error)),
            Err(Stop::Signal(status)) => (Ending::Abandoned, Ok(Outcome::Interrupted(status))),
        };
        match outcome {
            Ok(Outcome::Success) => {}
            Ok(Outcome::Failure) => {
                note(format!("not at rest by tick {tick}, the limit that --ticks sets"))
            }
            Ok(Outcome::Interrupted(_)) => note(format!("interrupted at tick {tick}")),
            Err(_) => note(format!("stopped at tick {tick}")),
        }
        let finished =
            all_of(writers.into_iter().map(|writer| writer.finish(&mut sandbox, ending)));
        match outcome {
            Ok(outcome) => finished.map(|()| outcome),
            Err(error) => all_of([Err(error), finished]).map(|()| Outcome::Failure),
        }
    }

    /// Reads every input.
    fn open(&self, inputs: &mut Inputs) -> Result<(Gpu, World, Edits)> {
        let gpu = Gpu::new()?;
        let options = self.options.on(Some(&gpu));
        let mut world = inputs.open_world(&self.world, &options)?;
        let ticks = self.ticks_from(world.state.tick);
        let edits = inputs.track(|| self.read_edits(&mut world, &options, &ticks))?;
        Ok((gpu, world, edits))
    }

    fn ticks_from(&self, first: u64) -> RangeInclusive<u64> {
        first..=first.saturating_add(self.ticks)
    }

    /// Fails before a long run, and not after it.
    fn claim(&self, outputs: &mut Outputs, ticks: &RangeInclusive<u64>) -> Result<()> {
        self.results.dump.create_folder()?;
        self.results.claim(outputs)?;
        self.log.claim(outputs)?;
        self.film.claim(outputs)?;
        self.profile.claim(outputs)?;
        self.results.dump.claim(outputs, ticks)
    }

    fn read_edits(
        &self,
        world: &mut World,
        options: &OpenOptions,
        ticks: &RangeInclusive<u64>,
    ) -> Result<Edits> {
        let Some(path) = &self.edits else { return Ok(Edits::default()) };
        let edits = Edits::read_for(path, world, options)?;
        edits.warn_of_idle(world.cells.size());
        let left_out = edits.all().iter().filter(|(tick, _)| !ticks.contains(tick)).count();
        if left_out > 0 {
            let (first, last) = (ticks.start(), ticks.end());
            note(format!(
                "note: this run covers ticks {first} to {last}, which leaves out {left_out} of the edits"
            ));
        }
        Ok(edits)
    }

    fn start_writers<'a>(
        &'a self,
        sandbox: &Sandbox,
        ticks: &RangeInclusive<u64>,
        edits: &Edits,
        outputs: &'a Outputs,
    ) -> Result<Writers<'a>> {
        let view = self.picture.view_of(sandbox)?;
        let mut writers: Writers = vec![Box::new(self.results.start(&view, ticks, outputs))];
        if let Some(log) = self.log.start(sandbox, edits)? {
            writers.push(Box::new(log));
        }
        if let Some(film) = self.film.start(sandbox, &view, ticks)? {
            writers.push(Box::new(film));
        }
        writers.push(Box::new(self.profile.start(sandbox, &view, ticks)?));
        Ok(writers)
    }

    fn advance(
        &self,
        sandbox: &mut Sandbox,
        end: u64,
        edits: &Edits,
        writers: &mut Writers,
        progress: &Progress,
        signals: &Signals,
    ) -> Result<Outcome, Stop> {
        let arrive = |sandbox: &mut Sandbox, writers: &mut Writers| {
            edits.apply_due(sandbox).map_err(Stop::World)?;
            progress.reach(sandbox.tick());
            all_of(writers.iter_mut().map(|writer| writer.at_stop(sandbox))).map_err(Stop::Output)
        };
        arrive(sandbox, writers)?;
        loop {
            if let Some(status) = signals.received() {
                return Err(Stop::Signal(status));
            }
            let from = sandbox.tick();
            let next_edit = edits.next_tick_after(from).filter(|&tick| tick <= end);
            let stops = writers.iter().map(|writer| writer.next_stop_after(from));
            let stops = stops.chain([next_edit, from.checked_add(TICKS_PER_SLICE)]);
            let ticks = stops.flatten().fold(end, u64::min) - from;
            // A world is not at rest while an edit is still to come.
            let stepped = if self.until_rest && next_edit.is_none() {
                sandbox.step_until_rest(ticks)
            } else {
                sandbox.step(ticks).map(|()| false)
            };
            let has_rested = stepped.map_err(Stop::World)?;
            if sandbox.tick() > from {
                arrive(sandbox, writers)?;
            }
            if has_rested || ticks == 0 {
                let is_short = self.until_rest && !has_rested;
                return Ok(if is_short { Outcome::Failure } else { Outcome::Success });
            }
        }
    }
}
