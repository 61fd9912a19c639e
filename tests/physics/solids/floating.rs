//! Bodies in liquids.

use glam::UVec2;
use zandbak::{Flow, Source};

use super::*;

/// The mean height of the water along the world's near edge.
fn water_level(world: &World) -> f64 {
    let edge = &world.heights("water")[0];
    f64::from(edge.iter().sum::<u32>()) / edge.len() as f64
}

fn share_under_water(world: &World, material: &str) -> f64 {
    let (level, cells) = (water_level(world), world.places(material));
    cells.iter().map(|cell| (level - f64::from(cell.y)).clamp(0.0, 1.0)).sum::<f64>()
        / cells.len() as f64
}

/// An open box with walls one cell thick.
fn hull(world: &mut World, material: &str, min: [i32; 3], max: [i32; 3]) {
    world.fill(material, cuboid(min, max));
    world.fill("air", cuboid(min.map(|it| it + 1), [max[0] - 1, max[1], max[2] - 1]));
}

#[test]
fn things_float_by_their_density_or_by_what_they_displace_and_then_sleep() {
    let mut world = empty([96, 56, 40]);
    world.fill("water", cuboid([0; 3], [96, 24, 40]));
    world.fill("wood", ball([13, 36, 20], 9.5)).fill("ice", cuboid([28, 26, 14], [40, 46, 26]));
    world.fill("stone", ball([50, 32, 20], 5.0));
    hull(&mut world, "glass", [62, 24, 8], [88, 38, 34]);
    let counts = world.counts();
    let world = settle(world, 4_000);
    assert_eq!(world.counts(), counts);
    for (material, expected) in [("wood", 0.6), ("ice", 0.917)] {
        let share = share_under_water(&world, material);
        println!("{share:.2} of the {material} is under");
        assert!((share - expected).abs() < 0.08);
    }
    assert_eq!(bounds(&world.places("stone")).0.y, 0);
    let (low, size) = bounds(&world.places("glass"));
    let draught = 2.5 * counts["glass"] as f64 / f64::from(size.x * size.z);
    assert!((water_level(&world) - f64::from(low.y) - draught).abs() < 1.5, "{low} for {draught}");
    let bilge =
        count_in(&world, "water", |cell| cell.cmpgt(low).all() && cell.cmplt(low + size).all());
    assert!(bilge < 100.0, "{bilge}");
}

#[test]
fn slender_things_roll_until_they_lie_flat_and_stable_ones_stay() {
    let mut world = empty([272, 52, 40]);
    world.fill("water", cuboid([0; 3], [272, 22, 40]));
    // Logs on end and slanting, and a plank on edge.
    for (x, lean) in [(20, [0, 24, 0]), (54, [9, 22, 4]), (100, [-12, 14, 11])] {
        let log = Edit::fill(ball([x, 12, 20 - lean[2] / 2], 2.5), world.id("wood"));
        world.paint(&Edit { sweep: lean.into(), ..log }, 0);
    }
    world.fill("wood", cuboid([128, 12, 8], [131, 28, 32]));
    // A raft with a mast, a tall hull, and a spar with ballast.
    world.fill("wood", cuboid([148, 20, 8], [162, 23, 32]));
    world.fill("wood", cuboid([154, 23, 12], [156, 44, 14]));
    hull(&mut world, "wood", [176, 16, 15], [186, 38, 25]);
    world.fill("wood", cuboid([204, 5, 18], [208, 27, 22]));
    world.fill("stone", cuboid([204, 3, 18], [208, 5, 22]));
    // A sealed keg of oil, nearly on end.
    for (material, radius) in [("wood", 6.5), ("oil", 3.5)] {
        let keg = Edit::fill(ball([244, 8, 19], radius), world.id(material));
        world.paint(&Edit { sweep: [6, 16, 2].into(), ..keg }, 0);
    }
    let after = settle(world.clone(), 4_000);
    let keg = unbroken(&after, "wood", 224..272);
    assert!(bounds(&keg).1.y <= 16, "{:?}", bounds(&keg));
    assert_eq!(shut_in(&after, &keg), after.places("oil"));
    assert_eq!(after.counts(), world.counts());
    for along in [0..38, 38..76, 76..114, 114..144] {
        let (low, size) = bounds(&unbroken(&after, "wood", along.clone()));
        assert!(size.y <= 8 && (low.y..low.y + size.y).contains(&21), "{along:?}: {low} {size}");
    }
    let sizes =
        |it| [144..170, 170..196, 196..224].map(|along| bounds(&unbroken(it, "wood", along)).1);
    assert_eq!(sizes(&after), sizes(&world));
}

#[test]
fn nothing_gets_into_a_sealed_jar_as_it_sinks_or_out_of_it() {
    let mut world = empty([32, 60, 32]);
    world.fill("water", cuboid([0; 3], [32, 30, 32])).fill("stone", ball([16, 48, 16], 8.0));
    world.fill("air", ball([16, 48, 16], 5.0)).fill("oil", cuboid([14, 46, 14], [18, 48, 18]));
    let world = run(world, 300);
    let (low, size) = bounds(&world.places("stone"));
    let is_inside = |cell: UVec3| cell.as_vec3().distance((low + size / 2).as_vec3()) < 5.5;
    assert_eq!(low.y, 0);
    assert_eq!(["water", "oil"].map(|it| count_in(&world, it, is_inside)), [0.0, 32.0]);
}

#[test]
fn the_boat_and_the_ice_fall_in_and_float() {
    check_boat(&run(toy("boat"), 300));
}

#[test]
#[ignore = "slow"]
fn and_their_pool_sleeps_once_its_waves_have_died() {
    check_boat(&settle(toy("boat"), 3_000));
}

fn check_boat(world: &World) {
    assert!((0.2..0.65).contains(&share_under_water(world, "wood")));
    assert!(share_under_water(world, "ice") > 0.8 && bounds(&world.places("ice")).0.y > 6);
    assert_eq!(bounds(&world.places("stone")).0.y, 0);
}

#[test]
fn a_boat_at_its_quay_rides_up_and_down_with_the_water() {
    let mut world = empty([40, 40, 32]);
    world.fill("water", cuboid([0; 3], [40, 8, 32])).fill("wall", cuboid([0, 0, 26], [40, 9, 32]));
    hull(&mut world, "wood", [10, 11, 14], [30, 18, 26]);
    let water = world.id("water");
    let spring = Source::new(Flow::Emit(water), cuboid([0, 24, 0], [40, 25, 4]));
    let drain = Source::new(Flow::Drain(Some(water)), cuboid([0; 3], [40, 1, 8]));
    world.state.sources.push(Source { rate: Some(40.0), from: 100, until: Some(340), ..spring });
    world.state.sources.push(Source { rate: Some(40.0), from: 420, until: Some(690), ..drain });
    let mut sandbox = start(world);
    let levels = [100, 320, 380].map(|ticks| {
        sandbox.step(ticks).unwrap();
        let world = sandbox.world().unwrap();
        let draught = water_level(&world) - f64::from(bounds(&world.places("wood")).0.y);
        assert!((0.0..3.5).contains(&draught), "{draught} on tick {}", sandbox.tick());
        water_level(&world)
    });
    assert!(levels[1] > levels[0] + 6.0 && levels[2] < levels[1] - 6.0, "{levels:?}");
}

#[test]
fn a_raft_drifts_with_the_current() {
    let mut world = empty([128, 24, 24]);
    world
        .fill("water", cuboid([0; 3], [128, 6, 24]))
        .fill("wood", cuboid([20, 7, 8], [28, 10, 16]));
    let water = world.id("water");
    let spring = Source::new(Flow::Emit(water), cuboid([0, 9, 0], [4, 10, 24]));
    let drain = Source::new(Flow::Drain(Some(water)), cuboid([124, 3, 0], [128, 10, 24]));
    world.state.sources.extend([Source { rate: Some(30.0), ..spring }, drain]);
    let (low, size) = bounds(&unbroken(&run(world, 400), "wood", 0..128));
    assert!(low.x > 50 && size == UVec3::new(8, 3, 8), "{low} {size}");
}

#[test]
fn the_water_that_a_tall_drum_displaces_does_not_heap_up_on_it() {
    let mut world = empty([48, 48, 48]);
    world.fill("water", cuboid([0; 3], [48, 24, 48]));
    let drum = column(&world, 14.0, 38);
    pour_where(&mut world, "wood", |cell| drum(cell) && cell.y >= 24);
    let lid = world.count("wood") as f64 / 14.0;
    let mut sandbox = start(world);
    for _ in 0..8 {
        sandbox.step(5).unwrap();
        let on_top = count_in(&sandbox.world().unwrap(), "water", |cell| cell.y >= 31);
        assert!(on_top < lid, "{on_top} cells");
    }
    assert!(bounds(&sandbox.world().unwrap().places("wood")).0.y < 21);
}

#[test]
fn ice_on_a_float_is_not_turned_and_left_stuck_to_its_side() {
    let mut world = empty([48, 56, 48]);
    world.fill("water", cuboid([0; 3], [48, 24, 48])).fill("leaves", ball([24, 28, 24], 6.0));
    world.fill("ice", cuboid([21, 36, 21], [28, 48, 28]));
    let world = run(world, 150);
    let (float, size) = bounds(&world.places("leaves"));
    assert_eq!(bounds(&world.places("ice")).0.y, float.y + size.y);
}

#[test]
fn a_hull_that_sinks_under_a_pour_of_sand_never_has_water_on_it() {
    let mut world = empty([112, 44, 40]);
    world.fill("water", cuboid([0; 3], [112, 16, 40]));
    // A bowl, a funnel, and a box in a corner, where half of its outlets are out of the world.
    pour_where(&mut world, "wood", |cell| {
        let bowl = cell.as_vec3().distance([20.0, 28.0, 20.0].into());
        let across = cell.as_vec3().with_y(0.0).distance([58.0, 0.0, 20.0].into());
        let funnel = across - 0.6 * (cell.y as f32 - 16.0);
        let is_funnel = funnel < 6.0 && (funnel > 3.5 || cell.y < 18);
        cell.y < 29 && ((10.0..12.0).contains(&bowl) || is_funnel)
    });
    hull(&mut world, "wood", [92, 16, 0], [112, 28, 20]);
    for place in [[20, 38, 20], [58, 38, 20], [102, 38, 10]] {
        let pour = Source::new(Flow::Emit(world.id("sand")), ball(place, 2.0));
        world.state.sources.push(Source { rate: Some(8.0), from: 30, ..pour });
    }
    let mut sandbox = start(world);
    for tick in 1..=150 {
        sandbox.step(1).unwrap();
        let world = sandbox.world().unwrap();
        let wood: HashSet<_> = world.places("wood").into_iter().collect();
        let is_on_wood = |cell: UVec3| cell.y > 0 && wood.contains(&(cell - UVec3::Y));
        assert_eq!(count_in(&world, "water", is_on_wood), 0.0, "on tick {tick}");
    }
    let world = sandbox.world().unwrap();
    let keels = [0..40, 40..80, 80..112].map(|along| bounds(&unbroken(&world, "wood", along)).0.y);
    assert!(keels.iter().all(|&keel| keel < 15), "{keels:?}");
}

#[test]
fn a_swamped_hull_full_of_sand_sinks_to_the_bottom_without_bobbing() {
    let mut world = empty([64, 40, 28]);
    world.fill("water", cuboid([0; 3], [64, 30, 28]));
    world.fill("wood", ball([16, 30, 14], 11.5)).fill("sand", ball([16, 30, 14], 9.5));
    world.fill("wood", cuboid([38, 21, 4], [58, 30, 24]));
    world.fill("sand", cuboid([40, 23, 6], [56, 30, 22]));
    world.fill("air", cuboid([0, 30, 0], [64, 40, 28]));
    let mut sandbox = start(world);
    let mut keels = UVec2::MAX;
    for _ in 0..32 {
        sandbox.step(8).unwrap();
        let world = sandbox.world().unwrap();
        let now = UVec2::from([0..32, 32..64].map(|it| bounds(&unbroken(&world, "wood", it)).0.y));
        assert!(now.cmple(keels).all(), "from {keels} to {now} on tick {}", sandbox.tick());
        keels = now;
    }
    // Some sand may have spilt under them.
    assert!(keels.max_element() <= 1, "{keels}");
}
