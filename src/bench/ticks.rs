//! The benchmark's rows for a tick.

use anyhow::Result;
use glam::UVec3;
use zandbak_compute::grid::check_size;
use zandbak_compute::yardstick::Yardstick;

use super::{Bench, Reference, Row, UNCOMPARED, size_name, worlds};
use crate::formats::scene::BuiltIn;
use crate::{OpenOptions, Sandbox, World};

/// Full motion is timed over ticks 2 to 34, before much has landed.
pub(super) const WARM_UP_TICKS: u32 = 2;
const TIMED_TICKS: u32 = 32;
/// A calm world is timed for longer, once all that will sleep has.
const SETTLING_TICKS: u64 = 100;
const CALM_TICKS: u64 = 256;
const SCENE_TICKS: u64 = 200;

const SIZES: [UVec3; 6] = [
    UVec3::splat(64),
    UVec3::splat(256),
    UVec3::splat(512),
    UVec3::new(1024, 128, 1024),
    UVec3::new(333, 197, 251),
    UVec3::splat(1024),
];

impl Bench<'_> {
    fn sizes(&self) -> Vec<UVec3> {
        SIZES.into_iter().filter(|&size| check_size(size, Some(&self.gpu)).is_ok()).collect()
    }

    fn time_yardstick(
        &mut self,
        name: &str,
        yardstick: Yardstick,
        size: UVec3,
        reference: Reference,
    ) -> Result<Option<Row>> {
        if size.min_element() != size.max_element() || !yardstick.fits(&self.gpu, size.x) {
            return Ok(None);
        }
        let work = format!("tick {} {name}", size_name(size));
        let round = |bench: &Self| {
            let mut run = yardstick.start(&bench.gpu, size.x);
            run.prepare(WARM_UP_TICKS)()?;
            let ticks = run.prepare(TIMED_TICKS);
            bench.measure(&work, TIMED_TICKS.into(), || Ok(ticks()?))
        };
        self.report_best(rounds_for(size), reference, round).map(Some)
    }

    fn time_ticks(
        &mut self,
        work: &str,
        world: &World,
        may_sleep: bool,
        [untimed, timed]: [u64; 2],
        reference: Reference,
    ) -> Result<Row> {
        self.report_best(rounds_for(world.cells.size()), reference, |bench| {
            let mut sandbox = Sandbox::new(&bench.gpu, world.clone())?;
            sandbox.allow_sleep(may_sleep);
            sandbox.step(untimed)?;
            bench.measure(work, timed, || sandbox.step(timed))
        })
    }

    /// Times a world from its second tick, beside a `baseline` that is timed if there is none yet.
    pub(super) fn time_job(
        &mut self,
        work: &str,
        world: &World,
        last_tick: u64,
        baseline: &mut Option<Row>,
    ) -> Result<()> {
        if baseline.is_none() {
            let size = world.cells.size();
            *baseline = self.time_yardstick("baseline", Yardstick::Baseline, size, UNCOMPARED)?;
        }
        let ticks = [WARM_UP_TICKS.into(), last_tick - u64::from(WARM_UP_TICKS)];
        self.time_ticks(work, world, true, ticks, (baseline.as_ref(), "baseline")).map(drop)
    }
}

/// A larger world takes too long to time again.
fn rounds_for(size: UVec3) -> u32 {
    if size.as_u64vec3().element_product() <= 256_u64.pow(3) { 3 } else { 1 }
}

pub(super) fn full_motion(bench: &mut Bench) -> Result<()> {
    for size in bench.sizes() {
        let name = |rain: &str, may_sleep: bool| {
            format!(
                "tick {} {rain} {}",
                size_name(size),
                if may_sleep { "sleep" } else { "no-sleep" }
            )
        };
        let cases = worlds::RAINS.into_iter().flat_map(|rain| [(rain, true), (rain, false)]);
        let cases: Vec<_> =
            cases.filter(|&(rain, may_sleep)| bench.wants(&name(rain, may_sleep))).collect();
        if cases.is_empty() {
            continue;
        }
        let baseline = bench.time_yardstick("baseline", Yardstick::Baseline, size, UNCOMPARED)?;
        let floor = bench.time_yardstick(
            "floor",
            Yardstick::Floor,
            size,
            (baseline.as_ref(), "baseline"),
        )?;
        let reference = if baseline.is_some() {
            (baseline.as_ref(), "baseline")
        } else {
            (floor.as_ref(), "floor")
        };
        for same_rain in cases.chunk_by(|a, b| a.0 == b.0) {
            let world = worlds::rain(size, same_rain[0].0)?;
            for &(rain, may_sleep) in same_rain {
                let ticks = [WARM_UP_TICKS, TIMED_TICKS].map(u64::from);
                bench.time_ticks(&name(rain, may_sleep), &world, may_sleep, ticks, reference)?;
            }
        }
    }
    Ok(())
}

pub(super) fn whole_jobs(bench: &mut Bench) -> Result<()> {
    let mut baseline = None;
    for (name, last_tick, scene) in worlds::JOBS {
        for (form, reshape) in worlds::FORMS {
            let work = format!("job {name}{form}");
            if bench.wants(&work) {
                let world = reshape(World::from_scene(scene, &OpenOptions::default())?)?;
                bench.time_job(&work, &world, last_tick, &mut baseline)?;
            }
        }
    }
    Ok(())
}

/// A GPU is not kept busy by 256³. A software adapter would take an hour over these.
pub(super) fn large_jobs(bench: &mut Bench) -> Result<()> {
    let mut baseline = None;
    for (name, last_tick, scene) in worlds::JOBS {
        let work = format!("job 512x512x512 {name}");
        if bench.wants(&work) && !bench.gpu.is_software() {
            bench.time_job(&work, &worlds::doubled(scene)?, last_tick, &mut baseline)?;
        }
    }
    Ok(())
}

pub(super) fn spouts(bench: &mut Bench) -> Result<()> {
    calm(bench, "spout", worlds::spout)
}

pub(super) fn at_rest(bench: &mut Bench) -> Result<()> {
    calm(bench, "at rest", worlds::bed)
}

/// Floods, fires and falls as people make them. The demo has rows of its own.
pub(super) fn built_in_worlds(bench: &mut Bench) -> Result<()> {
    for BuiltIn { name, .. } in &BuiltIn::ALL[1..] {
        let work = format!("tick {name}");
        if bench.wants(&work) {
            let world = World::open(name, &OpenOptions::default())?;
            bench.time_ticks(
                &work,
                &world,
                true,
                [WARM_UP_TICKS.into(), SCENE_TICKS],
                UNCOMPARED,
            )?;
        }
    }
    Ok(())
}

/// Cost should follow what moves, so every size is compared with a small one.
fn calm(bench: &mut Bench, name: &str, world: fn(UVec3) -> Result<World>) -> Result<()> {
    let mut small = None;
    for size in [vec![UVec3::splat(128)], bench.sizes()].concat() {
        let work = format!("tick {} {name}", size_name(size));
        if bench.wants(&work) {
            let reference = (small.as_ref(), "the same in 128x128x128");
            let row = bench.time_ticks(
                &work,
                &world(size)?,
                true,
                [SETTLING_TICKS, CALM_TICKS],
                reference,
            )?;
            small = small.or((size.x == 128).then_some(row));
        }
    }
    Ok(())
}
