//! Fire, grass and lava.

use std::collections::BTreeSet;

use zandbak::Wind;

use super::*;

/// Ticks enough for a fire to burn out, and for what it heated to cool.
const COOLED: u64 = 15_000;

#[test]
fn a_wooden_house_lit_at_a_corner_burns_down_and_the_world_sleeps() {
    for seed in [1, 2] {
        let mut world = empty([48, 48, 48]);
        world.state.seed = seed;
        world
            .fill("wood", cuboid([8, 0, 8], [40, 20, 32]))
            .fill("air", cuboid([9, 0, 9], [39, 19, 31]));
        world.fill("fire", cuboid([6, 0, 6], [8, 3, 10]));
        let wood = world.count("wood");
        let world = settle(world, COOLED);
        assert!(world.count("wood") * 10 < wood, "{} of {wood} are left", world.count("wood"));
        assert_eq!(world.count("fire") + world.count("smoke"), 0);
    }
}

#[test]
fn fire_on_open_sand_eats_a_pit_and_dies() {
    let mut world = empty([64, 40, 64]);
    world.fill("fire", ball([32, 19, 32], 6.0)).fill("sand", cuboid([0; 3], [64, 16, 64]));
    let world = settle(world, COOLED);
    let (eaten, heights) = (64 * 16 * 64 - world.count("sand"), world.heights("sand"));
    assert!((100..3_000).contains(&eaten), "{eaten}");
    assert!(heights[32][32] <= 14 && heights[8][8] == 16, "{:?}", heights[32]);
}

#[test]
fn water_puts_out_a_fire_with_steam() {
    let mut world = empty([24, 32, 24]);
    world.fill("wood", cuboid([0; 3], [24, 8, 24])).fill("fire", cuboid([0, 8, 0], [24, 9, 24]));
    let mut world = run(world, 6);
    world.fill("water", cuboid([0, 12, 0], [24, 18, 24]));
    let world = run(world, 12);
    assert!(world.count("steam") > 50);
    assert!(run(world, 600).count("wood") > 24 * 24 * 6);
}

#[test]
fn snow_melts_as_it_puts_out_fire() {
    let mut world = empty([16, 24, 16]);
    world.fill("fire", cuboid([0; 3], [16, 4, 16])).fill("snow", cuboid([0, 4, 0], [16, 8, 16]));
    world.fill("wall", cuboid([0, 23, 0], [16, 24, 16]));
    let world = run(world, 300);
    assert!(world.count("water") > 20);
    assert_eq!(world.count("water") + world.count("snow") + world.count("steam"), 16 * 4 * 16);
}

#[test]
fn smoke_rises_spreads_under_a_ceiling_and_fades() {
    let mut world = empty([48, 24, 48]);
    world.fill("smoke", ball([24, 6, 24], 5.0));
    let world = run(world, 90);
    let smoke = world.places("smoke");
    assert!(smoke.len() > 50 && smoke.iter().all(|cell| cell.y >= 18));
    assert!(smoke.iter().any(|cell| cell.x.abs_diff(24) > 10));
    assert_eq!(settle(world, 3_000).count("smoke"), 0);
}

#[test]
fn wind_leans_smoke() {
    for (wind, axis, sign) in [([6.0, 0.0, 0.0], 0, 1.0), ([0.0, 0.0, -6.0], 2, -1.0)] {
        let mut world = empty([64, 64, 64]);
        world.fill("smoke", ball([32, 6, 32], 5.0));
        world.state.wind = Wind::steady(wind.into());
        let smoke = run(world, 40).places("smoke");
        let middle = smoke.iter().map(|cell| cell.as_dvec3()).sum::<glam::DVec3>()
            / smoke.len() as f64
            - 32.0;
        assert!(middle[axis] * sign > 8.0 && middle[2 - axis].abs() < 2.0, "{middle}");
    }
}

fn sow(ground: &str, seed: u64) -> World {
    let mut world = empty([32, 20, 32]);
    world.state.seed = seed;
    world.fill(ground, cuboid([0; 3], [32, 4, 32])).fill("grass", ball([16, 6, 16], 0.0));
    settle(world, 5_000)
}

#[test]
fn a_seed_grows_into_a_small_patch_of_varied_height_and_rests() {
    for (ground, seed) in [("sand", 1), ("sand", 2), ("wood", 3), ("wet_sand", 4)] {
        let world = sow(ground, seed);
        let heights: BTreeSet<u32> =
            world.places("topgrass").iter().map(|cell| cell.y + 1 - 4).collect();
        assert!(heights.len() >= 3 && heights.last() <= Some(&6), "{heights:?}");
        assert!(world.count("topgrass") >= 12, "{:?}", world.counts());
        assert!(
            world.places("grass").iter().all(|cell| cell.x.abs_diff(16) + cell.z.abs_diff(16) <= 8)
        );
    }
}

#[test]
fn no_grass_survives_on_wall_or_without_its_ground() {
    assert_eq!(sow("wall", 1).count("grass"), 0);
    let mut world = sow("sand", 1);
    world.fill("wall", cuboid([0; 3], [32, 4, 32]));
    let world = settle(world, 2_000);
    assert_eq!(world.count("grass") + world.count("topgrass"), 0);
}

#[test]
fn grass_and_oil_burn() {
    let mut meadow = sow("sand", 1);
    meadow.fill("fire", ball([16, 5, 16], 1.5));
    assert!(run(meadow, 1_500).count("grass") < 5);

    let mut slick = empty([24, 24, 24]);
    slick.fill("water", cuboid([0; 3], [24, 4, 24])).fill("oil", cuboid([0, 4, 0], [24, 7, 24]));
    slick.fill("fire", cuboid([0, 7, 0], [4, 8, 4]));
    assert!(settle(slick, COOLED).count("oil") < 24 * 24 * 3 / 10);
}

#[test]
fn lava_sets_in_water_and_melts_sand_to_glass() {
    for (ground, product) in [("water", "stone"), ("sand", "glass"), ("ice", "water")] {
        let mut world = empty([24, 24, 24]);
        world.fill(ground, cuboid([0; 3], [24, 8, 24])).fill("lava", ball([12, 13, 12], 4.0));
        let world = run(world, 150);
        assert!(
            world.count(product) + world.count("stone") > 30 && world.count(product) > 0,
            "{:?}",
            world.counts()
        );
    }
}

#[test]
fn a_rare_rule_fires_as_often_as_its_chance_says() {
    const TICKS: u64 = 200;
    let rules = "reactions = [
        { rule = 'stone -> glass', chance = 1e-9 },
        { rule = 'stone -> ice', chance = 1e-6 },
        { rule = 'stone -> leaves', chance = 1e-9 },
        { rule = 'stone -> wood', chance = 1e-7 },
    ]";
    let mut world = empty([128; 3]);
    let materials = zandbak::internal::world::materials::with_text(&world.materials, "rare", rules);
    world.set_materials(materials.unwrap()).unwrap();
    world.fill("stone", cuboid([0; 3], [128; 3]));
    let world = run(world, TICKS);
    for (material, chance) in [("glass", 1e-9), ("ice", 1e-6), ("leaves", 1e-9), ("wood", 1e-7)] {
        let (count, expected) = (world.count(material) as f64, chance * (TICKS << 21) as f64);
        assert!((count - expected).abs() < 4.0 * expected.sqrt() + 1.0, "{count} of {material}");
    }
}

#[test]
#[ignore = "slow"]
fn a_slick_of_oil_burns_for_a_while_under_a_black_plume() {
    let world = run(super::toy("oil_fire"), 480);
    assert!(world.count("oil") > 96 * 96, "{:?}", world.counts());
    let is_black = |&at: &glam::UVec3| world.materials.color(world.cells.get(at)) < [32; 3];
    let soot = world.places("smoke").into_iter().filter(is_black).count() as u64;
    assert!(soot > 2_000 && soot > 4 * world.count("steam"), "{soot}: {:?}", world.counts());
}
