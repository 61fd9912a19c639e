//! A seeded search for the mixture of the core's materials whose ticks cost most.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::UVec3;
use zandbak_compute::random::salt;

use super::ticks::WARM_UP_TICKS;
use super::{Bench, worlds};
use crate::{Sandbox, World};

const WORK: &str = "worst mixture";
const TRIAL_SIZE: UVec3 = UVec3::splat(96);
const FULL_SIZE: UVec3 = UVec3::splat(256);
/// As for the jobs that are mixtures. It takes in a step of heat and a survey of solids.
const LAST_TICK: u64 = 12;
/// So many mixtures are drawn at random, and then so many that each differ in one part from the worst yet.
const DRAWS: u64 = 24;
const MUTATIONS: u64 = 40;

/// Materials, any of which may be air, each with a weight.
type Mixture = [(u8, u32); 4];

pub(super) fn mixture(bench: &mut Bench) -> Result<()> {
    if !bench.wants(WORK) {
        return Ok(());
    }
    let ids = [vec![0; 4], worlds::shown(false)?].concat();
    let mut worst = (0.0, Mixture::default());
    for trial in 0..DRAWS + MUTATIONS {
        let candidate = std::array::from_fn(|at| {
            let random = salt(trial, at as u64);
            let is_kept = trial >= DRAWS && at != trial as usize % worst.1.len();
            let drawn = (ids[random as usize % ids.len()], 1 + (random >> 29));
            if is_kept { worst.1[at] } else { drawn }
        });
        let world = world_of(candidate, TRIAL_SIZE)?;
        // A first try may have been slow only to compile its shaders.
        if cost_of(bench, &world)? > worst.0 {
            let cost = cost_of(bench, &world)?;
            worst = if cost > worst.0 { (cost, candidate) } else { worst };
        }
    }

    let world = world_of(worst.1, FULL_SIZE)?;
    let parts = shares_in(worst.1).filter_map(|(id, share)| {
        Some(format!("{:.0}% {}", 100.0 * share, world.materials.get(id)?.name))
    });
    let work = format!("{WORK}: {}", Vec::from_iter(parts).join(", "));
    bench.time_job(&work, &world, LAST_TICK, &mut None)
}

/// Each material but air, once.
fn shares_in(mixture: Mixture) -> impl Iterator<Item = (u8, f64)> {
    let total: u32 = mixture.iter().map(|(_, weight)| weight).sum();
    let mut shares = BTreeMap::new();
    for (id, weight) in mixture.into_iter().filter(|&(id, _)| id != 0) {
        *shares.entry(id).or_default() += f64::from(weight) / f64::from(total);
    }
    shares.into_iter()
}

fn world_of(mixture: Mixture, size: UVec3) -> Result<World> {
    worlds::mixture(size, shares_in(mixture))
}

fn cost_of(bench: &Bench, world: &World) -> Result<f64> {
    let mut sandbox = Sandbox::new(&bench.gpu, world.clone())?;
    sandbox.step(WARM_UP_TICKS.into())?;
    let ticks = LAST_TICK - sandbox.tick();
    Ok(bench.cost_ms(&bench.measure(WORK, ticks, || sandbox.step(ticks))?))
}
