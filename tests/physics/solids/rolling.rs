//! Round bodies that have got going roll at the pace of real ones.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::*;

fn centre(world: &World) -> DVec3 {
    let wood = world.places("wood");
    wood.iter().copied().map(UVec3::as_dvec3).sum::<DVec3>() / wood.len() as f64
}

/// Ground that falls one way from a height of 40 at (12, 12).
fn hillside(size: [u32; 3], way: DVec2, slope: f64) -> World {
    let mut world = empty(size);
    let ground = |cell: UVec3| 40.0 - slope * way.dot(cell.xz().as_dvec2() - 12.0);
    pour_where(&mut world, "wall", |cell| f64::from(cell.y) < ground(cell));
    world
}

/// Its level speed once it has come down by 16 cells, over that of a solid ball that loses nothing.
fn pace(world: World, slope: f64) -> f64 {
    let (top, counts) = (centre(&world).y, world.counts());
    let mut sandbox = start(world);
    let mut path = Vec::new();
    while path.last().is_none_or(|last: &DVec3| last.y > top - 20.0) {
        assert!(sandbox.tick() < 320, "{path:?}");
        sandbox.step(8).unwrap();
        path.push(centre(&sandbox.world().unwrap()));
    }
    assert_eq!(sandbox.world().unwrap().counts(), counts);
    let [from, _, to] = *path.last_chunk().unwrap();
    let ideal = (10.0 / 7.0 * GRAVITY * (top - from.y.midpoint(to.y))).sqrt() / slope.hypot(1.0);
    from.xz().distance(to.xz()) / 16.0 / ideal
}

#[test]
fn balls_and_logs_gather_speed_down_a_slope() {
    let along = |slope| hillside([96, 60, 24], DVec2::X, slope);
    let (mut small, mut large, mut log) = (along(0.4), along(0.7), along(0.4));
    small.fill("wood", ball([12, 47, 12], 4.6));
    large.fill("wood", ball([12, 52, 12], 8.4));
    pour_where(&mut log, "wood", |cell| {
        cell.xy().as_dvec2().distance([12.0, 47.5].into()) < 5.5 && (2..22).contains(&cell.z)
    });
    let mut slanting = hillside([72, 60, 72], DVec2::ONE.normalize(), 0.45);
    slanting.fill("wood", ball([12, 48, 12], 6.5));
    let paces = [(small, 0.4), (large, 0.7), (log, 0.4), (slanting, 0.45)]
        .map(|(world, slope)| pace(world, slope));
    println!("{paces:.2?}");
    assert!(paces.iter().all(|pace| (0.7..1.15).contains(pace)), "{paces:?}");
}

#[test]
fn a_keg_rolls_up_the_far_side_of_a_valley_and_comes_to_rest_with_all_its_water() {
    let mut world = empty([112, 44, 24]);
    pour_where(&mut world, "wall", |cell| 5 * cell.y < 2 * cell.x.abs_diff(56));
    world.fill("wood", ball([14, 26, 12], 8.0)).fill("water", ball([14, 26, 12], 4.8));
    let top = centre(&world).y;
    let mut sandbox = start(world);
    let mut furthest = DVec3::ZERO;
    for _ in 0..20 {
        sandbox.step(16).unwrap();
        let now = centre(&sandbox.world().unwrap());
        furthest = if now.x > furthest.x { now } else { furthest };
    }
    assert!(furthest.x > 70.0 && furthest.y < top, "{furthest}");
    assert!(sandbox.step_until_rest(3_000).unwrap());
    let world = sandbox.world().unwrap();
    assert!((centre(&world).x - 56.0).abs() < 6.0, "{}", centre(&world));
    let inside = shut_in(&world, &world.places("wood"));
    assert!(world.places("water").iter().all(|cell| inside.contains(cell)));
}
