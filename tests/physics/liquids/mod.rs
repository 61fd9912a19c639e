//! How liquids spread, level, slosh, layer and soak.

mod chambers;
mod jets;
mod mixtures;
mod resting;
mod soaking;
mod spreading;
mod vessels;
mod waves;

use std::collections::HashSet;

use super::*;

/// Everything here comes to rest within two minutes.
const REST: u64 = 7_200;

fn neighbours(cell: IVec3) -> impl Iterator<Item = IVec3> {
    IVec3::AXES.into_iter().flat_map(move |axis| [cell + axis, cell - axis])
}

/// Over the connected bodies of water: the most that an open surface is above air which its body touches.
fn unevenness(world: &World) -> i32 {
    let air: HashSet<IVec3> = world.places("air").iter().copied().map(UVec3::as_ivec3).collect();
    let mut water: HashSet<IVec3> =
        world.places("water").iter().copied().map(UVec3::as_ivec3).collect();
    let mut worst = 0;
    for start in water.clone() {
        let (mut surface, mut lowest_air) = (0, i32::MAX);
        let mut frontier = Vec::from_iter(water.take(&start));
        while let Some(cell) = frontier.pop() {
            for beside in neighbours(cell) {
                frontier.extend(water.take(&beside));
                if air.contains(&beside) {
                    lowest_air = lowest_air.min(beside.y);
                    surface = surface.max(if beside.y > cell.y { cell.y } else { 0 });
                }
            }
        }
        worst = worst.max(surface - lowest_air);
    }
    worst
}
