//! Liquids with momentum, against measurement and theory.

use std::f64::consts::PI;

use super::*;

/// Martin and Moyce's front (1952) for a column 2.25 inches wide: the time over √(a / 2g), and the
/// distance from the back wall over a.
const FRONTS: [(f64, f64); 5] =
    [(3.345, 4.134), (4.034, 4.944), (5.091, 6.980), (6.306, 8.966), (6.822, 9.986)];

#[test]
fn the_front_of_a_broken_dam_keeps_pace_with_a_real_one() {
    for (width, axis) in [(16, 0), (28, 2), (48, 0)] {
        let mut size = [3, 2 * width + 4, 3];
        size[axis] = 12 * width;
        let mut world = empty(size);
        pour_where(&mut world, "water", |cell| cell[axis] < width && cell.y < 2 * width);
        let mut sandbox = start(world);
        for (time, real) in FRONTS {
            let tick = (time * (f64::from(width) / 2.0 / GRAVITY).sqrt()).round() as u64;
            sandbox.step(tick - sandbox.tick()).unwrap();
            let front = sandbox
                .world()
                .unwrap()
                .places("water")
                .iter()
                .map(|cell| cell[axis] + 1)
                .max()
                .unwrap();
            let error = f64::from(front) / f64::from(width) / real - 1.0;
            println!("a front is out by {error:.2} for a width of {width} at {time}");
            assert!(error.abs() < 0.25);
        }
    }
}

#[test]
fn a_tank_sloshes_with_the_period_of_its_first_mode() {
    for (length, depth) in [(96, 14.0), (48, 24.0), (40, 40.0)] {
        let k = PI / f64::from(length);
        let period = 2.0 * PI / (GRAVITY * k * (k * depth).tanh()).sqrt();
        let mut world = empty([3, depth as u32 + 12, length]);
        pour_where(&mut world, "water", |cell| {
            f64::from(cell.y) + 0.5 < depth + 3.0 * (k * (f64::from(cell.z) + 0.5)).cos()
        });
        let half = world.count("water") as f64 / 2.0;
        let (mut sandbox, mut crossings) = (start(world), Vec::new());
        while crossings.len() < 5 && (sandbox.tick() as f64) < 3.0 * period {
            sandbox.step(3).unwrap();
            let excess =
                count_in(&sandbox.world().unwrap(), "water", |cell| cell.z < length / 2) - half;
            // A swing counts once it has gone well past level.
            if excess * if crossings.len() % 2 == 0 { -1.0 } else { 1.0 } > 10.0 {
                crossings.push(sandbox.tick() as f64);
            }
        }
        assert_eq!(crossings.len(), 5, "it must swing back twice");
        let measured = (crossings[4] - crossings[0]) / 2.0;
        println!("a tank swings in {measured} ticks, against {period:.0}");
        assert!((measured / period - 1.0).abs() < 0.15);
    }
}

#[test]
fn a_flood_runs_up_the_far_wall_and_then_lies_level() {
    let mut world = empty([96, 48, 4]);
    world.fill("water", cuboid([0; 3], [24, 32, 4]));
    let mut sandbox = start(world);
    let at_far_wall = |_| {
        sandbox.step(10).unwrap();
        sandbox.world().unwrap().heights("water")[1][95]
    };
    let highest = (0..12).map(at_far_wall).max().unwrap();
    assert!(highest > 2 * 8, "{highest}");
    assert!(sandbox.step_until_rest(REST).unwrap());
    assert!(unevenness(&sandbox.world().unwrap()) <= 1);
}

#[test]
fn deep_water_bursts_through_a_breach_as_a_low_fast_wave() {
    let mut world = empty([192, 48, 64]);
    world
        .fill("water", cuboid([0; 3], [64, 44, 64]))
        .fill("wall", cuboid([64, 0, 0], [66, 48, 64]));
    world.fill("air", cuboid([64, 0, 24], [66, 48, 40]));
    let along_the_middle = &run(world, 150).heights("water")[32];
    assert!(along_the_middle[170] > 0 && along_the_middle[120] < 16, "{along_the_middle:?}");
}
