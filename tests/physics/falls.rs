//! Whatever falls speeds up, one grain or many.

use zandbak::{Flow, Source};

use super::*;

fn lowest(world: &World, material: &str, is_in: impl Fn(UVec3) -> bool) -> u32 {
    world.places(material).iter().filter(|&&cell| is_in(cell)).map(|cell| cell.y).min().unwrap()
}

#[test]
fn a_grain_and_blocks_of_sand_and_water_fall_as_galileo_found() {
    let mut world = empty([90, 230, 30]);
    world.fill("sand", ball([5, 200, 13], 0.0));
    world.fill("sand", cuboid([21, 200, 3], [45, 224, 27]));
    world.fill("water", ball([70, 211, 14], 11.0));
    let mut sandbox = start(world);
    for tick in [20, 50, 83] {
        sandbox.step(tick - sandbox.tick()).unwrap();
        let (world, real) = (sandbox.world().unwrap(), GRAVITY * (tick * tick) as f64 / 2.0);
        for (material, xs) in [("sand", 0..10), ("sand", 10..50), ("water", 50..90)] {
            let drop = 200 - lowest(&world, material, |cell| xs.contains(&cell.x));
            println!("{material} fell {drop}, against {real:.1}");
            assert!((f64::from(drop) - real).abs() < 4.0);
        }
    }
    sandbox.step(89 - sandbox.tick()).unwrap();
    assert_eq!(lowest(&sandbox.world().unwrap(), "sand", |cell| cell.x < 10), 0);
}

#[test]
fn a_long_fall_reaches_15_metres_a_second_and_snow_floats_down() {
    let mut world = empty([40, 700, 8]);
    world.fill("sand", ball([5, 699, 3], 0.0)).fill("snow", ball([9, 699, 3], 0.0));
    let mut sandbox = start(world);
    let mut heights_at = |tick: u64| {
        sandbox.step(tick - sandbox.tick()).unwrap();
        let world = sandbox.world().unwrap();
        ["sand", "snow"].map(|material| lowest(&world, material, |_| true))
    };
    let (before, after) = (heights_at(100), heights_at(164));
    assert_eq!([before[0] - after[0], before[1] - after[1]], [5 * 64, 64 / 2]);
}

#[test]
fn stacks_of_any_height_fall_whole_through_the_seams_of_a_tall_world() {
    let mut world = empty([33, 700, 9]);
    world.sprinkle("sand", cuboid([0, 160, 0], [20, 700, 9]), 0.97);
    world.fill("oil", cuboid([20, 145, 0], [33, 650, 9]));
    let fallen = run(world.clone(), 70);
    for (x, z) in (0..33).flat_map(|x| (0..9).map(move |z| (x, z))) {
        let stack = |world: &World| {
            let codes = (0..700).map(|y| world.cells.get(UVec3::new(x, y, z)));
            codes.skip_while(|&code| code == world.materials.empty()).collect::<Vec<_>>()
        };
        let (before, after) = (stack(&world), stack(&fallen));
        assert_eq!(before, after[..before.len()], "at {x}, {z}");
        assert!((128..138).contains(&(after.len() - before.len())));
    }
}

#[test]
fn a_stream_keeps_its_rate_and_thins_as_it_speeds_up_with_no_empty_layers() {
    let mut world = empty([20, 220, 20]);
    let spout = Source::new(Flow::Emit(world.id("sand")), cuboid([3, 210, 5], [17, 211, 15]));
    let drain = Source::new(Flow::Drain(None), cuboid([0; 3], [20, 8, 20]));
    world.state.sources.extend([Source { rate: Some(140.0), ..spout }, drain]);
    let world = run(world, 120);
    for drop in [20, 60, 150] {
        let speed = (1.0 + 2.0 * GRAVITY * f64::from(drop + 8)).sqrt();
        let layers = (0..16).map(|y| count_in(&world, "sand", |cell| cell.y == 210 - drop - y));
        let shares: Vec<_> = layers.map(|count| count * speed / 140.0).collect();
        let density = shares.iter().sum::<f64>() / 16.0;
        println!("{drop} down, a stream has {density:.2} of its due density");
        assert!((density - 1.0).abs() < 0.15, "{shares:?}");
        assert!(shares.iter().all(|share| (0.5..1.7).contains(share)), "{shares:?}");
    }
}
