//! How sand and snow pile up.

use zandbak::{Flow, Source};

use super::*;

#[test]
fn a_tower_of_sand_slumps_within_seconds_but_one_of_packed_sand_stands() {
    let tallest_after = |material| {
        let mut world = empty([128, 96, 128]);
        world.fill(material, cuboid([48, 0, 48], [80, 90, 80]));
        run(world, 240).heights(material).concat().into_iter().max()
    };
    let sand = tallest_after("sand");
    assert!(sand < Some(55), "{sand:?}");
    assert_eq!(tallest_after("packed_sand"), Some(90));
}

/// About 30,000 grains poured onto the middle of a floor, at rest.
fn pour(material: &str, seed: u64) -> World {
    let mut world = empty([96, 64, 96]);
    world.state.seed = seed;
    let spout = Source::new(Flow::Emit(world.id(material)), cuboid([46, 62, 46], [50, 63, 50]));
    world.state.sources.push(Source { rate: Some(8.0), until: Some(3_750), ..spout });
    settle(world, 5_500)
}

/// The pile's slope in degrees, and its radius along the diagonals over that along the axes.
fn slope_and_roundness(world: &World, material: &str) -> (f64, f64) {
    let heights = world.heights(material);
    let radius = |ways: [[f64; 2]; 4], height: u32| {
        let reach = |[dx, dz]: [f64; 2]| {
            let is_under =
                |r: &f64| heights[(48.0 + dz * r) as usize][(48.0 + dx * r) as usize] >= height;
            (1..470)
                .map(|tenths| f64::from(tenths) / 10.0)
                .take_while(is_under)
                .last()
                .unwrap_or(0.0)
        };
        ways.map(reach).iter().sum::<f64>() / 4.0
    };
    let d = 0.5_f64.sqrt();
    let (axes, diagonals) =
        ([[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]], [[d, d], [-d, d], [d, -d], [-d, -d]]);
    let mean_radius = |height| (radius(axes, height) + radius(diagonals, height)) / 2.0;
    (
        (18.0 / (mean_radius(2) - mean_radius(20))).atan().to_degrees(),
        radius(diagonals, 2) / radius(axes, 2),
    )
}

#[test]
fn poured_sand_makes_a_round_even_cone_and_sleeps() {
    let world = pour("sand", 1);
    let grains = world.places("sand");
    assert!((29_000..31_000).contains(&grains.len()), "{}", grains.len());
    let (slope, roundness) = slope_and_roundness(&world, "sand");
    assert!((30.0..47.0).contains(&slope), "{slope}°");
    assert!((0.9..1.1).contains(&roundness), "{roundness}");
    for quadrant in [(false, false), (false, true), (true, false), (true, true)] {
        let share = grains.iter().filter(|grain| (grain.x < 48, grain.z < 48) == quadrant).count()
            as f64
            * 4.0
            / grains.len() as f64;
        assert!((0.97..1.03).contains(&share), "{quadrant:?} has {share} of its share");
    }
}

#[test]
fn snow_makes_a_round_mound_steeper_than_any_of_sand() {
    let (slope, roundness) = slope_and_roundness(&pour("snow", 2), "snow");
    assert!((47.0..60.0).contains(&slope), "{slope}°");
    assert!((0.9..1.1).contains(&roundness), "{roundness}");
}
