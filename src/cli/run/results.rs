//! `--save`, `--png`, `--depth`, `--stats` and `--dump`, which share one read-back and one frame.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use zandbak::internal::formats::Outputs;
use zandbak::internal::formats::dump::{Moment, Part};
use zandbak::internal::text::Inputs;
use zandbak::{Sandbox, View};

use super::dumping::{DumpOptions, Dumps};
use super::output::{Ending, Output, all_of};
use crate::cli::{note, print, with_warnings};

#[derive(Args)]
#[command(next_help_heading = "Results")]
pub struct ResultOptions {
    /// Write the final world as .zbk, .npy, .vox, .glb, .vti, or a heightmap .png
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Draw the final frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write that frame's depth, in cells from the eye, as .npy
    #[arg(long, value_name = "FILE")]
    depth: Option<PathBuf>,
    /// Print one JSON object: the hash, the counts of cells, the beests and more
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    pub dump: DumpOptions,
}

impl ResultOptions {
    pub fn claim(&self, outputs: &mut Outputs) -> Result<()> {
        self.save.iter().try_for_each(|path| outputs.save(path))?;
        self.png.iter().try_for_each(|path| outputs.file(path, &["png"]))?;
        self.depth.iter().try_for_each(|path| outputs.file(path, &["npy"]))
    }

    pub fn start<'a>(
        &'a self,
        view: &View,
        ticks: &RangeInclusive<u64>,
        outputs: &'a Outputs,
    ) -> Results<'a> {
        let dumps = self.dump.start(*ticks.start(), outputs);
        Results { options: self, view: view.clone(), dumps }
    }
}

pub struct Results<'a> {
    options: &'a ResultOptions,
    view: View,
    dumps: Option<Dumps<'a>>,
}

impl Output for Results<'_> {
    fn next_stop_after(&self, tick: u64) -> Option<u64> {
        self.dumps.as_ref()?.next_stop_after(tick)
    }

    fn at_stop(&mut self, sandbox: &mut Sandbox) -> Result<()> {
        let tick = sandbox.tick();
        let mut due = self.dumps.iter_mut().filter(|dumps| dumps.is_due(tick));
        due.try_for_each(|dumps| dumps.write(&mut Moment::of(sandbox, &self.view), tick))
    }

    /// The save comes first, since it is the hardest to make again.
    fn finish(mut self: Box<Self>, sandbox: &mut Sandbox, ending: Ending) -> Result<()> {
        let (ResultOptions { save, png, depth, stats, .. }, tick) = (self.options, sandbox.tick());
        let mut moment = Moment::of(sandbox, &self.view);
        let saved = save.iter().try_for_each(|path| {
            let world = moment.world()?;
            with_warnings(&mut Inputs::default(), |inputs| inputs.track(|| world.save(path)))?;
            if ending != Ending::Complete {
                note(format!("saved the state reached to {}", path.display()));
            }
            Ok(())
        });
        if ending == Ending::Abandoned {
            return saved;
        }
        all_of([
            saved,
            if *stats { moment.stats().map(drop) } else { Ok(()) },
            self.dumps.iter_mut().try_for_each(|dumps| dumps.write(&mut moment, tick)),
            png.iter().try_for_each(|path| moment.write(Part::Color, path)),
            depth.iter().try_for_each(|path| moment.write(Part::Depth, path)),
            if *stats { print_stats(&mut moment) } else { Ok(()) },
        ])
    }
}

fn print_stats(moment: &mut Moment) -> Result<()> {
    print(serde_json::to_string(&moment.stats()?)?)
}
