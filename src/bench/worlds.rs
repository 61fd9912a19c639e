//! The worlds that the benchmark times.

use anyhow::{Result, anyhow};
use glam::{DVec3, IVec3, UVec3};

use crate::world::materials;
use crate::{Edit, Flow, Shape, Source, World};

/// What rains in a world in full motion. `all` is every material that the picker shows, and `mix`
/// those of them that are not the library's.
pub const RAINS: [&str; 6] = ["sand", "water", "fire", "grass", "mix", "all"];

/// Scenes of 256³ in which matter lands, flows and mixes: a name, the last tick that is timed, and the text.
pub const JOBS: [(&str, u64, &str); 6] = [
    ("dam", 200, include_str!("../../worlds/jobs/dam.toml")),
    ("column", 200, include_str!("../../worlds/jobs/column.toml")),
    ("soak", 100, include_str!("../../worlds/jobs/soak.toml")),
    ("sinking", 60, include_str!("../../worlds/jobs/sinking.toml")),
    ("rising_snow", 12, include_str!("../../worlds/jobs/rising_snow.toml")),
    ("sponge", 12, include_str!("../../worlds/jobs/sponge.toml")),
];

fn empty(size: UVec3) -> Result<World> {
    World::empty(size, materials::built_in()?)
}

fn id(world: &World, name: &str) -> Result<u8> {
    Ok(world.materials.find(name).map_err(|message| anyhow!(message))?.id)
}

fn layers(size: UVec3, from: u32, to: u32) -> Shape {
    Shape::Box { min: IVec3::Y * from as i32, max: size.with_y(to).as_ivec3() }
}

/// A world whose top half is 50% full of one of [`RAINS`].
pub fn rain(size: UVec3, name: &str) -> Result<World> {
    let mut world = empty(size)?;
    let shown = world.materials.set().materials.iter().filter(|material| !material.hidden);
    let ids: Vec<u8> = match name {
        "all" => shown.map(|material| material.id).collect(),
        "mix" => shown.filter(|it| !it.in_library).map(|material| material.id).collect(),
        _ => vec![id(&world, name)?],
    };
    let share = 0.5 / ids.len() as f64;
    for (at, id) in (0..).zip(ids) {
        let density = share / (1.0 - share * f64::from(at));
        let edit = Edit::fill(layers(size, size.y / 2, size.y), id);
        world.paint(&Edit { density, over: crate::Over::Only(0), ..edit }, at << 16);
    }
    Ok(world)
}

/// A floor of sand, at rest.
pub fn bed(size: UVec3) -> Result<World> {
    let mut world = empty(size)?;
    world.paint(&Edit::fill(layers(size, 0, 16), id(&world, "sand")?), 0);
    Ok(world)
}

/// The same spout over that floor, whatever the world's size.
pub fn spout(size: UVec3) -> Result<World> {
    let mut world = bed(size)?;
    let shape = Shape::Sphere { center: DVec3::new(50.0, 60.0, 50.0), radius: 2.0 };
    world
        .state
        .sources
        .push(Source { rate: Some(8.0), ..Source::new(Flow::Emit(id(&world, "sand")?), shape) });
    Ok(world)
}
