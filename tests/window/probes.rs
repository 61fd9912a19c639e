//! The small questions that the window asks of the grid.

use anyhow::Result;
use glam::{IVec3, UVec3, Vec3};
use zandbak_compute::census::Census;
use zandbak_compute::pick::{Picker, Ray};
use zandbak_compute::random::hash;

use crate::common::{WorldExt, gpu, lively, start};

#[test]
fn the_census_agrees_with_the_cells_as_they_change() -> Result<()> {
    let mut sandbox = start(lively());
    let census = Census::new(gpu(), sandbox.grid(), sandbox.materials())?;
    let first = sandbox.checkpoint()?;
    for round in 0..4 {
        let mut commands = gpu().commands("test");
        let counts = census.count(&mut commands);
        commands.submit()?;
        let world = sandbox.world()?;
        let expected = world.counts().into_iter().map(|(name, count)| (world.id(&name), count));
        assert_eq!(counts.take()?, expected.collect());
        if round == 2 { sandbox.return_to(&first)? } else { sandbox.step(25)? }
    }
    Ok(())
}

#[test]
fn a_ray_stops_at_the_first_cell_that_is_not_a_gas() -> Result<()> {
    let world = lively();
    let (size, air) = (world.cells.size(), [0, world.id("fire")]);
    let sandbox = start(world.clone());
    let picker = Picker::new(gpu(), sandbox.grid(), sandbox.materials())?;
    let point = |seed: u32| UVec3::new(hash(seed), hash(!seed), hash(seed << 16)) % size;
    let mut rays: Vec<Ray> = (1..400)
        .map(|seed| {
            let origin = point(seed).as_vec3() * 3.1 - Vec3::new(100.0, -70.0, 70.0);
            Ray { origin, direction: (point(seed + 999).as_vec3() + 0.3 - origin).normalize() }
        })
        .collect();
    rays.push(Ray { origin: Vec3::new(65.5, 200.0, 30.5), direction: Vec3::NEG_Y });
    let mut commands = gpu().commands("test");
    let sightings = picker.cast(&mut commands, &rays, [IVec3::ZERO, size.as_ivec3()]);
    commands.submit()?;
    let sightings = sightings.take()?;

    let id_at = |point: Vec3| {
        let cell = UVec3::try_from(point.floor().as_ivec3()).ok();
        let cell = cell.filter(|cell| cell.cmplt(size).all());
        cell.map_or(0, |cell| world.materials.id_of(world.cells.get(cell)))
    };
    for (ray, sighting) in rays.iter().zip(&sightings) {
        let clear = sighting.hit.map_or(500.0, |hit| hit.distance - 0.01);
        assert!((0..(clear * 8.0) as u32).all(|at| air.contains(&id_at(ray.at(at as f32 / 8.0)))));
        let Some(hit) = sighting.hit else { continue };
        assert_eq!(hit.code, world.cells.get(hit.cell.as_uvec3()));
        assert!(!air.contains(&world.materials.id_of(hit.code)));
        let from_middle = ray.at(hit.distance) - hit.cell.as_vec3() - 0.5;
        assert!((from_middle.dot(hit.normal.as_vec3()) - 0.5).abs() < 0.01, "{ray:?} {hit:?}");
    }
    assert!(sightings.iter().filter(|sighting| sighting.hit.is_some()).count() > 100);
    let through_fire = sightings[rays.len() - 1];
    assert_eq!(through_fire.haze.map(|code| world.materials.id_of(code)), Some(air[1]));
    assert_eq!(through_fire.hit.map(|hit| hit.normal), Some(IVec3::Y));
    Ok(())
}
