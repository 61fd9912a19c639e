//! How liquids spread, level, slosh, layer and soak.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

#[path = "../common/mod.rs"]
mod common;
mod mixtures;
mod resting;
mod soaking;
mod spreading;
mod vessels;
mod waves;

use std::collections::HashSet;

use common::*;
use glam::{IVec3, UVec3};
use zandbak::internal::world::materials;
use zandbak::{OpenOptions, Shape, World};

/// Everything here comes to rest within two minutes.
const REST: u64 = 7_200;
/// In cells a tick squared.
const GRAVITY: f64 = 0.0545;

fn toy(name: &str) -> World {
    let path = format!("{}/tests/liquids/toys/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    World::open(path, &OpenOptions::default()).unwrap()
}

fn with_materials(size: [u32; 3], text: &str) -> World {
    let materials = materials::with_text(&materials::built_in().unwrap(), "test", text).unwrap();
    World::empty(size.into(), materials).unwrap()
}

/// Fills the air where `is_in` says.
fn pour_where(world: &mut World, material: &str, is_in: impl Fn(UVec3) -> bool) {
    let code = world.materials.base(world.id(material)).unwrap().new_cell(0);
    for cell in world.places("air").into_iter().filter(|&cell| is_in(cell)) {
        world.cells.set(cell, code);
    }
}

fn neighbours(cell: IVec3) -> impl Iterator<Item = IVec3> {
    IVec3::AXES.into_iter().flat_map(move |axis| [cell + axis, cell - axis])
}

/// Over the connected bodies of water: the most that an open surface is above air which its body touches.
fn unevenness(world: &World) -> i32 {
    let air: HashSet<IVec3> = world.places("air").iter().map(UVec3::as_ivec3).collect();
    let mut water: HashSet<IVec3> = world.places("water").iter().map(UVec3::as_ivec3).collect();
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

fn count_in(world: &World, material: &str, is_in: impl Fn(UVec3) -> bool) -> f64 {
    world.places(material).into_iter().filter(|&cell| is_in(cell)).count() as f64
}

/// An upright cylinder in the middle of the floor.
fn column(world: &World, radius: f64, height: u32) -> impl Fn(UVec3) -> bool + use<> {
    let middle = (world.cells.size().as_dvec3() - 1.0) / 2.0;
    move |cell| {
        cell.y < height
            && (f64::from(cell.x) - middle.x).hypot(f64::from(cell.z) - middle.z) < radius
    }
}

fn whole(world: &World) -> Shape {
    Shape::Box { min: IVec3::ZERO, max: world.cells.size().as_ivec3() }
}
