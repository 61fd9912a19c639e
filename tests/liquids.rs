//! How liquids level, layer and soak.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod common;

use common::*;
use zandbak::World;

fn spread(heights: &[Vec<u32>]) -> u32 {
    let all = || heights.iter().flatten();
    all().max().unwrap() - all().min().unwrap()
}

/// A quarter of a tank is filled to `depth`, and must be level and asleep within 4 ticks a cell.
fn break_dam(length: u32, along_x: bool, depth: i32) {
    let turn = |[x, y, z]: [i32; 3]| if along_x { [x, y, z] } else { [z, y, x] };
    let mut world = empty(turn([length as i32, depth + 8, 16]).map(|side| side as u32));
    world.fill("water", cuboid([0, 0, 0], turn([length as i32 / 4, depth, 16])));
    let water = world.count("water");
    let world = settle(world, 4 * u64::from(length));
    assert!(spread(&world.heights("water")) <= 2, "{:?}", world.heights("water"));
    assert_eq!(world.count("water"), water);
}

#[test]
fn water_rests_level_after_a_dam_break() {
    for (length, along_x, depth) in [
        (64, true, 50),
        (64, false, 32),
        (128, true, 41),
        (200, false, 30),
        (512, true, 45),
        (512, false, 45),
    ] {
        break_dam(length, along_x, depth);
    }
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

/// Two shafts of 6x6, at these corners, with water poured into the first.
fn assert_arms_agree(mut world: World, arms: [[i32; 2]; 2]) {
    for [x, z] in arms {
        world.fill("air", cuboid([x, 1, z], [x + 6, 96, z + 6]));
    }
    let [x, z] = arms[0];
    world.fill("water", cuboid([x, 1, z], [x + 6, 90, z + 6]));
    let heights = settle(world, 10_000).heights("water");
    let in_arm = |[x, z]: [i32; 2]| {
        heights[z as usize..][..6].iter().map(move |line| line[x as usize..][..6].to_vec())
    };
    let both: Vec<_> = arms.into_iter().flat_map(in_arm).collect();
    assert!(spread(&both) <= 2 && both[0][0] > 20, "{both:?}");
}

fn rock() -> World {
    let mut world = empty([72, 96, 72]);
    world.fill("wall", cuboid([0; 3], [72, 96, 72]));
    world
}

#[test]
fn water_rises_in_the_other_arm_of_a_u_tube() {
    let mut along_x = rock();
    along_x.fill("air", cuboid([2, 1, 4], [66, 4, 8]));
    assert_arms_agree(along_x, [[2, 2], [60, 2]]);

    let mut along_z = rock();
    along_z.fill("air", cuboid([4, 1, 2], [6, 3, 66]));
    assert_arms_agree(along_z, [[2, 60], [2, 2]]);
}

#[test]
fn water_finds_its_level_round_a_bend() {
    let mut world = rock();
    world.fill("air", cuboid([2, 1, 3], [65, 3, 7])).fill("air", cuboid([61, 1, 3], [65, 3, 66]));
    assert_arms_agree(world, [[2, 2], [60, 60]]);
}

#[test]
fn water_finds_its_level_through_a_groove_whose_mouths_are_only_ledges() {
    let mut world = rock();
    world.fill("air", cuboid([8, 1, 4], [9, 2, 44]));
    assert_arms_agree(world, [[2, 2], [2, 40]]);
}

#[test]
fn a_still_pipe_is_not_surveyed_for_what_moves_far_from_any_liquid() {
    let mut world = empty([160, 32, 32]);
    world
        .fill("water", cuboid([0; 3], [20, 10, 32]))
        .fill("wall", cuboid([20, 0, 0], [21, 32, 32]));
    world.fill("wall", cuboid([8, 3, 0], [12, 32, 32]));
    let mut sandbox = start(world);
    let surveyed_after_a_fall_at = |sandbox: &mut zandbak::Sandbox, x| {
        assert!(sandbox.step_until_rest(200).unwrap());
        sandbox.edit(&zandbak::Edit::fill(ball([x, 28, 16], 0.0), 2)).unwrap();
        let list = sandbox.gpu().buffers().into_iter().find(|list| list.label() == "stirred pools");
        let mut surveyed = 0;
        for _ in 0..2 {
            sandbox.step(1).unwrap();
            surveyed += sandbox.gpu().read::<u32>(list.as_ref().unwrap()).unwrap()[0];
        }
        surveyed
    };
    assert_eq!(surveyed_after_a_fall_at(&mut sandbox, 140), 0);
    assert_eq!(surveyed_after_a_fall_at(&mut sandbox, 50), 1);
}

#[test]
fn nothing_passes_a_wall_one_cell_thick() {
    // Each wall is the cells where `side` is 0. Those of the slanted ones touch only at edges or corners.
    let sides: [fn(i32, i32, i32) -> i32; 5] = [
        |x, _, _| 32 - x,
        |_, y, _| y - 20,
        |x, _, z| x + z - 40,
        |x, y, _| x + y - 36,
        |x, y, z| x + y - z - 12,
    ];
    for side in sides {
        let mut world = empty([40, 40, 40]);
        for material in ["sand", "water", "oil", "snow", "smoke", "steam"] {
            world.sprinkle(material, cuboid([0; 3], [40; 3]), 0.15);
        }
        let (wall, air) =
            (world.materials.base(world.id("wall")).unwrap().new_cell(0), world.materials.empty());
        let side_of = |cell: glam::UVec3| side(cell.x as i32, cell.y as i32, cell.z as i32);
        for (cell, _) in world.cells.clone().iter().filter(|&(cell, _)| side_of(cell) <= 0) {
            world.cells.set(cell, if side_of(cell) == 0 { wall } else { air });
        }
        let world = run(world, 150);
        assert_eq!(world.cells.iter().find(|&(cell, code)| side_of(cell) < 0 && code != air), None);
    }
}

#[test]
fn a_film_of_water_drains_off_a_terrace() {
    let mut world = empty([64, 16, 64]);
    world
        .fill("wall", cuboid([16, 0, 16], [48, 8, 48]))
        .fill("water", cuboid([16, 8, 16], [48, 9, 48]));
    assert!(settle(world, 1_500).places("water").iter().all(|cell| cell.y < 2));
}

#[test]
fn oil_ends_above_water_and_sand_below_both() {
    let mut world = empty([40, 64, 40]);
    world.fill("oil", cuboid([0, 0, 0], [40, 10, 40]));
    world.fill("water", cuboid([0, 14, 0], [20, 54, 40])).sprinkle(
        "sand",
        cuboid([0, 56, 0], [40, 64, 40]),
        0.4,
    );
    let world = settle(world, 3_000);
    let layers = |names: &[&str]| {
        let ys: Vec<u32> =
            names.iter().flat_map(|name| world.places(name)).map(|cell| cell.y).collect();
        (*ys.iter().min().unwrap(), *ys.iter().max().unwrap())
    };
    let (sand, water, oil) = (layers(&["sand", "wet_sand"]), layers(&["water"]), layers(&["oil"]));
    assert!(
        oil.0 + 1 >= water.1 && sand.0 == 0 && sand.1 < oil.0,
        "sand {sand:?}, water {water:?}, oil {oil:?}"
    );
    let lowest_water = |x: usize, z: usize| {
        world
            .places("water")
            .iter()
            .filter(|cell| (cell.x, cell.z) == (x as u32, z as u32))
            .map(|cell| cell.y)
            .min()
    };
    assert_eq!(lowest_water(20, 20), Some(world.heights("wet_sand")[20][20]));
}

fn sand_and_water(world: &World) -> (u64, u64) {
    (world.count("sand") + world.count("wet_sand"), world.count("water") + world.count("wet_sand"))
}

#[test]
fn water_wets_a_bed_of_sand_to_the_bottom_and_rests() {
    let mut world = empty([48, 40, 48]);
    world
        .fill("sand", cuboid([0; 3], [48, 16, 48]))
        .fill("water", cuboid([16, 20, 16], [32, 36, 32]));
    let before = sand_and_water(&world);
    let world = settle(world, 3_000);
    assert!(world.places("wet_sand").iter().filter(|cell| cell.y == 0).count() > 200);
    assert_eq!(sand_and_water(&world), before);
}

#[test]
fn water_seeps_out_at_the_foot_of_a_sand_dam() {
    let mut world = empty([96, 24, 8]);
    for y in 0..18 {
        world.fill("sand", cuboid([40 + y, y, 0], [80 - y, y + 1, 8]));
    }
    world.paint(
        &zandbak::Edit {
            over: zandbak::Over::Only(0),
            ..zandbak::Edit::fill(cuboid([0; 3], [58, 16, 8]), world.id("water"))
        },
        0,
    );
    let before = sand_and_water(&world);
    let world = settle(world, 30_000);
    assert!(world.places("water").iter().filter(|cell| cell.x >= 80 && cell.y == 0).count() > 50);
    assert_eq!(sand_and_water(&world), before);
}

#[test]
fn a_castle_of_wet_sand_keeps_its_water() {
    let mut world = empty([32, 16, 32]);
    world.fill("wet_sand", cuboid([8, 0, 8], [24, 12, 24]));
    assert_eq!(settle(world, 1_000).count("wet_sand"), 16 * 12 * 16);
}
