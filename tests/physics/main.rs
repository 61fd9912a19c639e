//! How matter behaves, against laws and independent checks.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod blasts;
#[path = "../common/mod.rs"]
mod common;
mod determinism;
mod falls;
mod flight;
mod heat;
mod library;
mod liquids;
mod powders;
mod reactions;
mod solids;
mod streams;
mod triggers;
mod wind;

use common::*;
use glam::{IVec3, UVec3};
use zandbak::internal::world::materials;
use zandbak::{OpenOptions, Shape, World};
use zandbak_compute::random::hash;

/// In cells a tick squared.
const GRAVITY: f64 = 0.0545;

fn toy(name: &str) -> World {
    let path = format!("{}/tests/physics/toys/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    World::open(path, &OpenOptions::default()).unwrap()
}

fn with_materials(size: [u32; 3], text: &str) -> World {
    let materials = materials::with_text(&materials::built_in().unwrap(), "test", text).unwrap();
    World::empty(size.into(), materials).unwrap()
}

/// Gives a world the shaders that it would have with these materials, by sources that never pour.
fn expect<'a>(world: &mut World, materials: impl Iterator<Item = &'a str>) {
    for name in materials {
        let source = zandbak::Source::new(zandbak::Flow::Emit(world.id(name)), ball([0; 3], 0.0));
        world.state.sources.push(zandbak::Source { until: Some(0), ..source });
    }
}

/// Seeded numbers, each from 0 up to the limit that it is asked for.
fn draws(seed: u32) -> impl Fn(i32) -> i32 {
    let drawn = std::cell::Cell::new(0);
    move |limit| {
        drawn.set(drawn.get() + 1);
        (hash(hash(seed) ^ drawn.get()) % limit as u32) as i32
    }
}

/// Fills the air where `is_in` says.
fn pour_where(world: &mut World, material: &str, is_in: impl Fn(UVec3) -> bool) {
    let code = world.materials.base(world.id(material)).unwrap().new_cell(0);
    for cell in world.places("air").into_iter().filter(|&cell| is_in(cell)) {
        world.cells.set(cell, code);
    }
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
