//! The benchmark's rows for what people do with one world: open it, run it, paint, draw and save.

use std::path::Path;

use anyhow::Result;
use glam::{DVec3, IVec3};

use super::Bench;
use crate::formats::dump::Dump;
use crate::sandbox::timeline::KEY_TICKS;
use crate::{Edit, OpenOptions, Quality, Sandbox, Shape, View, World};

const TIMED_TICKS: u64 = 120;
const STROKES: u64 = 16;

pub(super) fn demo(bench: &mut Bench) -> Result<()> {
    bench.run_world("demo", &OpenOptions::default())
}

impl Bench<'_> {
    /// The rows for one world: a built-in name or a file.
    pub fn run_world(&mut self, name: &str, options: &OpenOptions) -> Result<()> {
        let (gpu, folder) = (self.gpu.clone(), tempfile::tempdir()?);
        let open = |world: &Path, options| Sandbox::new(&gpu, World::open(world, options)?);
        let fresh = || open(name.as_ref(), options);
        let work = |job: &str| format!("{name} {job}");
        let (quality, render_scale) = Quality::for_adapter(&gpu);
        let in_window = View { quality, render_scale, ..View::default() };

        self.job(&work("open"), 1, || Ok(()), |()| fresh().map(drop))?;
        self.job(
            &work("open to first frame"),
            1,
            || Ok(()),
            |()| fresh()?.draw_offscreen(&in_window),
        )?;
        self.job(&work("tick"), TIMED_TICKS, fresh, |sandbox| sandbox.step(TIMED_TICKS))?;
        if self.wants(&work("key frame")) {
            self.key_frame(&work("key frame"), fresh()?)?;
        }

        let meshed = || fresh().and_then(|mut sandbox| sandbox.update_faces().map(|()| sandbox));
        self.job(&work("faces, all"), 1, meshed, |sandbox| {
            sandbox.grid().mark_all_dirty();
            sandbox.update_faces()
        })?;
        self.job(&work("stroke and its faces"), STROKES, meshed, |sandbox| {
            (0..STROKES).try_for_each(|at| {
                sandbox.edit(&stroke(sandbox, at)).and_then(|()| sandbox.update_faces())
            })
        })?;
        self.frames(name, &fresh, &in_window)?;

        let (save, dump) = (folder.path().join("world.zbk"), folder.path().join("dump"));
        self.job(&work("save"), 1, fresh, |sandbox| sandbox.world()?.save(&save))?;
        let saved = || World::open(name, options)?.save(&save);
        self.job(&work("load"), 1, saved, |()| {
            Sandbox::new(&gpu, World::open(&save, &OpenOptions::default())?).map(drop)
        })?;
        self.job(&work("stats"), 1, fresh, |sandbox| sandbox.stats().map(drop))?;
        self.job(&work("dump"), 1, meshed, |sandbox| Dump::default().write(sandbox, &dump))
    }

    /// A key frame of the timeline, until it is compressed, beside the ticks that it follows.
    fn key_frame(&mut self, work: &str, mut sandbox: Sandbox) -> Result<()> {
        let keep = |sandbox: &mut Sandbox| sandbox.checkpoint().map(|it| it.wait_until_packed());
        sandbox.step(KEY_TICKS)?;
        keep(&mut sandbox)?;
        let ticks = self.measure(work, 1, || sandbox.step(KEY_TICKS))?;
        let reference = (Some(&ticks), "the ticks between two");
        self.report_best(1, reference, |bench| bench.measure(work, 1, || keep(&mut sandbox)))
            .map(drop)
    }

    /// Times `run` on what `prepare` makes, if the row is wanted.
    pub(super) fn job<T>(
        &mut self,
        work: &str,
        repeats: u64,
        prepare: impl FnOnce() -> Result<T>,
        run: impl FnOnce(&mut T) -> Result<()>,
    ) -> Result<()> {
        if self.wants(work) {
            let mut prepared = prepare()?;
            let row = self.measure(work, repeats, || run(&mut prepared))?;
            (self.report)(&row)?;
        }
        Ok(())
    }
}

/// A quick drag of the eraser, one of a line of them across the world.
fn stroke(sandbox: &Sandbox, at: u64) -> Edit {
    let center = sandbox.size().as_dvec3() * DVec3::new(at as f64 / STROKES as f64, 0.08, 0.5);
    Edit { sweep: IVec3::new(24, 0, 8), ..Edit::fill(Shape::Sphere { center, radius: 8.0 }, 0) }
}
