//! The benchmark's rows for what people do with one world: open it, run it, paint, save and dump.

use anyhow::Result;
use glam::{DVec3, IVec3};

use super::{Bench, UNCOMPARED};
use crate::{Edit, OpenOptions, Sandbox, Shape, TICKS_PER_SEC, World};

const TIMED_TICKS: u64 = 120;
const STROKES: u64 = 16;

impl Bench<'_> {
    /// The rows for one world: a built-in name or a file.
    pub fn run_world(&mut self, name: &str, options: &OpenOptions) -> Result<()> {
        let work = |job: &str| format!("{name} {job}");
        let jobs = [
            "open",
            "save",
            "load",
            "beests, a simulated second",
            "tick",
            "stroke",
            "hash and counts",
        ];
        if !jobs.iter().any(|job| self.wants(&work(job))) {
            return Ok(());
        }
        let gpu = self.gpu.clone();
        let mut sandbox =
            self.measure(&work("open"), 1, || Sandbox::new(&gpu, World::open(name, options)?))?;

        let folder = tempfile::tempdir()?;
        let save = folder.path().join("world.zbk");
        self.measure(&work("save"), 1, || sandbox.world()?.save(&save))?;
        self.measure(&work("load"), 1, || {
            Sandbox::new(&gpu, World::open(&save, &OpenOptions::default())?)
        })?;
        self.measure(&work("hash and counts"), 1, || sandbox.stats())?;

        sandbox.step(2)?;
        self.measure(&work("tick"), TIMED_TICKS, || sandbox.step(TIMED_TICKS))?;
        let _ = (TICKS_PER_SEC, UNCOMPARED);

        let size = sandbox.size().as_dvec3();
        let stroke = |at: u64| Edit {
            sweep: IVec3::new(24, 0, 8),
            ..Edit::fill(
                Shape::Sphere {
                    center: size * DVec3::new(at as f64 / STROKES as f64, 0.1, 0.5),
                    radius: 8.0,
                },
                0,
            )
        };
        self.measure(&work("stroke"), STROKES, || {
            (0..STROKES).try_for_each(|at| sandbox.edit(&stroke(at)))
        })
    }

    /// Does the work whether or not its row is wanted, since later rows build on it.
    fn measure<T>(
        &mut self,
        work: &str,
        repeats: u64,
        run: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if !self.wants(work) {
            return run();
        }
        self.time(work, repeats, UNCOMPARED, run).map(|(_, result)| result)
    }
}
