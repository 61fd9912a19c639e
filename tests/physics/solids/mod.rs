//! Loose solids: nothing hangs, and what comes loose falls, goes over, breaks or floats.

mod balance;
mod crowds;
mod falling;
mod floating;
mod rolling;
mod standing;
mod wrecking;

use std::collections::HashSet;

use zandbak::{Edit, Phase, Sandbox};
use zandbak_compute::materials::Structure;

use super::*;

fn cut(sandbox: &mut Sandbox, shape: Shape) {
    sandbox.edit(&Edit::fill(shape, 0)).unwrap();
}

/// To the six cells beside one.
fn ways() -> impl Iterator<Item = IVec3> {
    IVec3::AXES.into_iter().flat_map(|axis| [axis, -axis])
}

/// The cells of a material that are still solid, between two values of `x`.
fn unbroken(world: &World, material: &str, along: std::ops::Range<u32>) -> Vec<UVec3> {
    let is_solid =
        |cell| world.materials.form(world.cells.get(cell)).unwrap().traits.phase == Phase::Solid;
    let mut places = world.places(material);
    places.retain(|&cell| along.contains(&cell.x) && is_solid(cell));
    places
}

/// The lowest corner of some cells, and their size.
fn bounds(cells: &[UVec3]) -> (UVec3, UVec3) {
    let low = cells.iter().copied().reduce(UVec3::min).unwrap();
    (low, cells.iter().copied().reduce(UVec3::max).unwrap() + 1 - low)
}

/// The solids that a flood fill does not reach from the floor and the anchors. It goes from a solid to
/// those that touch it, and from a solid or a powder to either on top of it.
fn hanging(world: &World) -> Vec<UVec3> {
    let size = world.cells.size();
    let traits = |cell| &world.materials.form(world.cells.get(cell)).unwrap().traits;
    let is_solid =
        |cell| traits(cell).phase == Phase::Solid && traits(cell).structure != Structure::Cover;
    let bears = |cell| is_solid(cell) || traits(cell).phase == Phase::Powder;
    let every_cell = || world.cells.iter().map(|(cell, _)| cell);
    let mut held = zandbak::Cells::filled(size, false);
    let mut reached: Vec<_> = every_cell()
        .filter(|&cell| (cell.y == 0 && bears(cell)) || traits(cell).is_solid_as(Structure::Anchor))
        .collect();
    while let Some(cell) = reached.pop() {
        if held.get(cell) {
            continue;
        }
        held.set(cell, true);
        for way in ways() {
            let next = cell.wrapping_add_signed(way);
            let follows = || if way.y > 0 { bears(next) } else { is_solid(cell) && is_solid(next) };
            reached.extend((next.cmplt(size).all() && follows()).then_some(next));
        }
    }
    every_cell().filter(|&cell| is_solid(cell) && !held.get(cell)).collect()
}

/// The cells that a flood fill from outside a shell does not reach.
fn shut_in(world: &World, shell: &[UVec3]) -> Vec<UVec3> {
    let (low, size) = bounds(shell);
    let (low, high) = (low.as_ivec3() - 1, (low + size).as_ivec3());
    let mut known: HashSet<_> = shell.iter().copied().map(UVec3::as_ivec3).collect();
    let is_near = |cell: IVec3| cell.cmpge(low).all() && cell.cmple(high).all();
    let mut reached = vec![low];
    while let Some(cell) = reached.pop() {
        if is_near(cell) && known.insert(cell) {
            reached.extend(ways().map(|way| cell + way));
        }
    }
    let cells = world.cells.iter().map(|(cell, _)| cell);
    cells.filter(|cell| is_near(cell.as_ivec3()) && !known.contains(&cell.as_ivec3())).collect()
}
