//! The worlds that the benchmark times.

use anyhow::{Result, anyhow};
use glam::{DVec2, DVec3, IVec3, UVec3, Vec3Swizzles};

use crate::world::materials;
use crate::{Edit, Flow, OpenOptions, Over, Shape, Source, World};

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

/// Each job is also timed in forms that line up with no axis and no chunk: the end of the row's name,
/// and what is done to the world.
pub const FORMS: [(&str, Reshape); 3] =
    [("", Ok), (" turned", |world| Ok(turned(world))), (" off-centre", off_centre)];

type Reshape = fn(World) -> Result<World>;

/// A job's scene at twice the size. All its whole numbers are lengths.
pub fn doubled(scene: &str) -> Result<World> {
    fn double(value: &mut toml::Value) {
        match value {
            toml::Value::Integer(length) => *length *= 2,
            toml::Value::Array(values) => values.iter_mut().for_each(double),
            toml::Value::Table(table) => table.iter_mut().for_each(|(_, value)| double(value)),
            _ => {}
        }
    }
    let mut scene: toml::Table = scene.parse()?;
    scene.iter_mut().for_each(|(_, value)| double(value));
    World::from_scene(&scene.to_string(), &OpenOptions::default())
}

/// By 30° about its middle. Its sides are drawn out to fill the corners.
fn turned(world: World) -> World {
    let last = world.cells.size().xz().as_dvec2() - 1.0;
    let turn = DVec2::from_angle(30_f64.to_radians());
    moved(world, |cell| {
        let source = last / 2.0 + turn.rotate(cell.xz().as_dvec2() - last / 2.0);
        cell.with_xz(source.round().clamp(DVec2::ZERO, last).as_uvec2())
    })
}

/// Moved along and up, onto a floor of wall. What leaves by one side comes back by the other.
fn off_centre(world: World) -> Result<World> {
    const SHIFT: UVec3 = UVec3::new(13, 5, 21);
    let size = world.cells.size();
    let mut world = moved(world, |cell| (cell + size - SHIFT) % size);
    world.paint(&Edit::fill(layers(size, 0, SHIFT.y), id(&world, "wall")?), 0);
    Ok(world)
}

fn moved(mut world: World, source_of: impl Fn(UVec3) -> UVec3) -> World {
    let before = world.cells.clone();
    before.iter().for_each(|(cell, _)| world.cells.set(cell, before.get(source_of(cell))));
    world
}

fn empty(size: UVec3) -> Result<World> {
    World::empty(size, materials::built_in()?)
}

fn id(world: &World, name: &str) -> Result<u8> {
    Ok(world.materials.find(name).map_err(|message| anyhow!(message))?.id)
}

fn layers(size: UVec3, from: u32, to: u32) -> Shape {
    Shape::Box { min: IVec3::Y * from as i32, max: size.with_y(to).as_ivec3() }
}

/// The ids of the materials that the picker shows, with the library's or without.
pub fn shown(with_library: bool) -> Result<Vec<u8>> {
    let materials = materials::built_in()?;
    let shown = materials.set().materials.iter().filter(|it| !it.hidden);
    Ok(shown.filter(|it| with_library || !it.in_library).map(|it| it.id).collect())
}

/// A world whose top half is 50% full of one of [`RAINS`].
pub fn rain(size: UVec3, name: &str) -> Result<World> {
    let mut world = empty(size)?;
    let ids = match name {
        "all" | "mix" => shown(name == "all")?,
        _ => vec![id(&world, name)?],
    };
    let share = 0.5 / ids.len() as f64;
    sprinkle(&mut world, layers(size, size.y / 2, size.y), ids.into_iter().map(|id| (id, share)));
    Ok(world)
}

/// A world with these shares of materials at random, but for air in its top sixteenth.
pub fn mixture(size: UVec3, shares: impl Iterator<Item = (u8, f64)>) -> Result<World> {
    let mut world = empty(size)?;
    sprinkle(&mut world, layers(size, 0, size.y / 16 * 15), shares);
    Ok(world)
}

fn sprinkle(world: &mut World, shape: Shape, shares: impl Iterator<Item = (u8, f64)>) {
    let mut air = 1.0;
    for (at, (id, share)) in (0..).zip(shares) {
        let edit = Edit { density: share / air, over: Over::Only(0), ..Edit::fill(shape, id) };
        world.paint(&edit, at << 16);
        air -= share;
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_doubled_job_has_eight_times_the_cells_at_the_same_density() -> Result<()> {
        let world = doubled(
            "size = [16, 20, 24]
             fill = [{ material = 'sand', box = { min = [2, 0, 4], max = [12, 20, 24] }, density = 0.5 }]",
        )?;
        assert_eq!(world.cells.size(), UVec3::new(32, 40, 48));
        let sand = world.counts()["sand"];
        assert!(sand.abs_diff(8 * 10 * 20 * 20 / 2) < 500, "{sand}");
        Ok(())
    }
}
