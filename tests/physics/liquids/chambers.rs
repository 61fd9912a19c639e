//! Rough chambers that are full to their roofs, where pressure has no surface to escape by.

use glam::DVec3;
use zandbak::Edit;

use super::*;

const PLOT: i32 = 32;

/// In each plot, a rough cave with holed shelves, a pipe up to a bulb and one down to a riser. Some of it holds
/// water, with oil on it if `has_oil`.
fn chambers(seeds: std::ops::Range<u32>, has_oil: bool) -> World {
    let mut world = empty([PLOT as u32 * seeds.len() as u32, 64, PLOT as u32]);
    world.fill("wall", whole(&world));
    for (plot, seed) in (0..).zip(seeds) {
        let below = draws(seed);
        let between = |low: f64, high: f64| low + (high - low) * f64::from(below(1_000)) / 1_000.0;
        let place = |x, y, z| DVec3::new(f64::from(plot * PLOT) + x, y, z);
        let bore = |world: &mut World, from: DVec3, to: DVec3, radius| {
            let hole = Edit::fill(Shape::Sphere { center: from, radius }, 0);
            world.paint(&Edit { sweep: (to - from).as_ivec3(), ..hole }, 0);
        };
        let (middle, radius) = (place(15.0, between(14.0, 24.0), 15.0), between(6.0, 11.0));
        bore(&mut world, middle, middle, radius - 1.0);
        let cave = Shape::Sphere { center: middle, radius };
        world.paint(&Edit { density: between(0.3, 1.0), ..Edit::fill(cave, 0) }, seed);
        for _ in 0..below(3) {
            let hole =
                place(between(11.0, 20.0), middle.y + between(-5.0, 5.0), between(11.0, 20.0));
            let (up, width) = (DVec3::new(between(-0.3, 0.3), 1.0, 0.0), between(1.2, 5.0));
            pour_where(&mut world, "wall", |cell| {
                let offset = cell.as_dvec3() - hole;
                let is_on_shelf = (0.0..2.0).contains(&offset.dot(up)) && offset.length() > width;
                cell.x as i32 / PLOT == plot && is_on_shelf
            });
        }
        let bulb = place(between(8.0, 22.0), 50.0, between(8.0, 22.0));
        bore(&mut world, middle + DVec3::Y * radius / 2.0, bulb, between(1.5, 3.0));
        bore(&mut world, bulb, bulb, between(4.0, 7.0));
        let foot = place(27.0, middle.y - 0.6 * radius, between(5.0, 27.0));
        bore(&mut world, middle.with_y(foot.y), foot, between(1.5, 2.6));
        bore(&mut world, foot, foot.with_y(between(20.0, 60.0)), between(1.8, 3.0));

        let (interface, riser_level) = (between(15.0, 45.0) as u32, below(40) as u32);
        let is_wet = |cell: UVec3| {
            cell.x as i32 / PLOT == plot && (cell.x as i32 % PLOT < 24 || cell.y < riser_level)
        };
        pour_where(&mut world, "oil", |cell| has_oil && is_wet(cell) && cell.y > interface);
        pour_where(&mut world, "water", is_wet);
    }
    world
}

#[test]
fn water_in_rough_chambers_comes_to_rest() {
    let world = chambers(0..8, false);
    assert_eq!(settle(world.clone(), REST).counts(), world.counts());
}

/// The manual's limits have those that do not.
#[test]
#[ignore = "slow: thousands of ticks in many worlds"]
fn so_do_oil_and_water_in_nearly_all() {
    let rests = |&seed: &u32| start(chambers(seed..seed + 1, true)).step_until_rest(REST).unwrap();
    let restless: Vec<_> = (0..48).filter(|seed| !rests(seed)).collect();
    println!("of 48 chambers with two liquids, {restless:?} do not rest");
    assert!(restless.len() <= 5);
}

#[test]
fn oil_and_water_run_past_each_other_in_a_pipe_at_half_the_speed_of_their_waves() {
    let mut world = empty([96, 16, 8]);
    world.fill("water", cuboid([0; 3], [96, 10, 8])).fill("oil", cuboid([0; 3], [48, 11, 8]));
    world.fill("wall", cuboid([6, 8, 0], [90, 16, 8]));
    let density = |name| world.materials.find(name).unwrap().base.density;
    let reduced_gravity = GRAVITY * (1.0 - density("oil") / density("water"));
    let front = run(world, 200).places("oil").iter().map(|cell| cell.x).max().unwrap();
    let pace = f64::from(front - 47) / 200.0 / (reduced_gravity * 8.0).sqrt();
    println!("the front of a lock exchange goes at {pace:.2} of its waves' speed");
    assert!((0.4..0.7).contains(&pace));
}

#[test]
fn a_hole_between_two_full_chambers_has_its_true_discharge_either_way() {
    const FLOOR: u32 = 20;
    for (height, levels) in [(4, [70, 45]), (4, [45, 70]), (12, [45, 70])] {
        // Each chamber is open to a tank of its own, at one end.
        let mut world = empty([96, 80, 32]);
        let is_hole =
            |cell: UVec3| (f64::from(cell.x) - 48.2).hypot(f64::from(cell.z) - 15.6) < 2.0;
        pour_where(&mut world, "wall", |cell| match cell.x {
            ..32 => cell.y <= FLOOR,
            32..64 if cell.y == FLOOR => !is_hole(cell),
            32..64 if cell.y > FLOOR => cell.y > FLOOR + height || cell.x == 63,
            32..64 => cell.y < FLOOR - 8,
            64.. => false,
        });
        pour_where(&mut world, "water", |cell| cell.y < levels[usize::from(cell.x >= 64)]);
        let area = count_in(&world, "water", |cell| cell.x < 64 && cell.y == FLOOR);
        let levels_of = |world: &World| {
            let depth = |tank| count_in(world, "water", |cell| cell.x / 32 == tank) / 1_024.0;
            [f64::from(FLOOR + 1) + depth(0), depth(2)]
        };
        let early = run(world, 60);
        let [before, after] = [levels_of(&early), levels_of(&run(early, 80))];
        let head = (before[0] - before[1]).midpoint(after[0] - after[1]).abs();
        let passed = (after[0] - before[0]).abs() * 1_024.0 / 80.0;
        let discharge = passed / area / (2.0 * GRAVITY * head).sqrt();
        println!("a hole between full chambers passes {discharge:.2}");
        assert!((0.5..0.8).contains(&discharge));
    }
}
