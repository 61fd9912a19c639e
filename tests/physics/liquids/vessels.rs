//! Liquids find their level in any vessel.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zandbak::Edit;

use super::*;

/// A ball that is dragged through rock: a cave if it is short, and a canal or a pipe if it is long.
fn tunnel() -> impl Strategy<Value = ([i32; 3], f64, [i32; 3])> {
    let sweep = (-40..40, -12..12, -40..40).prop_map(<[i32; 3]>::from);
    ((4..44, 2..30, 4..40).prop_map(<[i32; 3]>::from), prop_oneof![1.0..2.5, 3.0..7.0], sweep)
}

/// A hole's column and radius, and the offset and the radius of a boulder over it.
fn covered_hole() -> impl Strategy<Value = ([i32; 2], f64, [i32; 3], f64)> {
    let boulder = (-2..3, 9..12, -2..3).prop_map(<[i32; 3]>::from);
    ((15..29, 3..29).prop_map(<[i32; 2]>::from), 1.5..3.5, boulder, 3.0..4.8)
}

fn config() -> ProptestConfig {
    let given =
        ProptestConfig { failure_persistence: None, max_shrink_iters: 20, ..Default::default() };
    match std::env::var_os("PROPTEST_CASES") {
        Some(_) => given,
        None => ProptestConfig { cases: 4, rng_seed: RngSeed::Fixed(1), ..given },
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn water_comes_to_rest_level_in_random_caves(tunnels in prop::collection::vec(tunnel(), 4..14), flooded in 8..30_u32) {
        let mut world = empty([48, 36, 44]);
        world.fill("wall", whole(&world));
        for (center, radius, sweep) in tunnels {
            world.paint(&Edit { sweep: sweep.into(), ..Edit::fill(ball(center, radius), 0) }, 0);
        }
        // A slanting wall, one cell thick, cuts off a corner.
        let beyond = |cell: UVec3| (cell.x + cell.z).cmp(&66);
        pour_where(&mut world, "wall", |cell| beyond(cell).is_eq());
        pour_where(&mut world, "water", |cell| cell.x < flooded || cell.y > 24);
        let sides = |world: &World| [count_in(world, "water", |cell| beyond(cell).is_lt()), count_in(world, "water", |cell| beyond(cell).is_gt())];
        let (before, mut sandbox) = (sides(&world), start(world));
        for _ in 0..40 {
            sandbox.step(1).unwrap();
            prop_assert_eq!(sides(&sandbox.world().unwrap()), before);
        }
        prop_assert!(sandbox.step_until_rest(REST).unwrap());
        let world = sandbox.world().unwrap();
        prop_assert_eq!(sides(&world), before);
        prop_assert!(unevenness(&world) <= 1, "{}", unevenness(&world));
    }

    #[test]
    fn water_that_is_pressed_up_through_half_covered_holes_comes_to_rest(holes in prop::collection::vec(covered_hole(), 2..6)) {
        let mut world = empty([32, 44, 32]);
        world.fill("wall", cuboid([0, 4, 0], [32, 6, 32])).fill("wall", cuboid([10, 6, 0], [11, 44, 32]));
        for ([x, z], radius, [dx, y, dz], size) in holes {
            world.fill("air", ball([x, 4, z], radius)).fill("wall", ball([x + dx, y, z + dz], size));
        }
        world.fill("air", cuboid([0, 4, 0], [10, 6, 32]));
        pour_where(&mut world, "water", |cell| cell.y < 4 || (cell.x < 10 && cell.y < 30));
        let world = settle(world, REST);
        prop_assert!(unevenness(&world) <= 1, "{}", unevenness(&world));
    }
}

/// The lowest and the highest surface of the columns that have water and are open to the sky.
fn surfaces(world: &World) -> (u32, u32) {
    let roofs = world.heights("stone").concat();
    let open =
        world.heights("water").concat().into_iter().zip(roofs).filter(|(water, roof)| water > roof);
    open.fold((u32::MAX, 0), |(low, high), (water, _)| (low.min(water), high.max(water)))
}

#[test]
fn a_moat_and_a_notched_pipe_come_level() {
    assert_level(&[("moat", 10), ("notched_pipe", 17)]);
}

#[test]
#[ignore = "slow: thousands of ticks in wide worlds"]
fn a_slanting_canal_and_a_skew_pipe_come_level() {
    assert_level(&[("canal", 3), ("skew_pipe", 15)]);
}

/// Each toy, with the least height of its surface.
fn assert_level(toys: &[(&str, u32)]) {
    for &(name, least) in toys {
        let world = settle(toy(name), REST);
        let (low, high) = surfaces(&world);
        assert!(
            high - low <= 1 && low >= least && unevenness(&world) <= 1,
            "{name}: {low} to {high}"
        );
    }
}

#[test]
#[ignore = "slow: thousands of ticks in a wide world"]
fn a_spout_fills_a_moat_all_round() {
    let world = settle(toy("moat_spout"), REST);
    let (low, high) = surfaces(&world);
    assert!(high - low <= 1 && high < 12 && world.heights("water")[64][121] > 0, "{low} to {high}");
}

#[test]
fn water_comes_out_of_a_winding_pipe() {
    assert!(count_in(&run(toy("winding_pipe"), 900), "water", |cell| cell.x >= 112) > 200.0);
}

#[test]
fn a_siphon_empties_a_tank_down_to_its_inlet() {
    let world = settle(toy("siphon"), 2 * REST);
    let highest = world.heights("water")[12][10];
    assert!(highest <= 24, "{highest}");
}

#[test]
fn a_hole_of_one_cell_leaks_steadily_however_wide_the_tank() {
    let mut world = empty([48, 16, 32]);
    world
        .fill("wall", cuboid([0, 6, 0], [33, 16, 32]))
        .fill("air", cuboid([0, 7, 0], [32, 16, 32]));
    world
        .fill("water", cuboid([0, 7, 0], [32, 13, 32]))
        .fill("air", cuboid([32, 7, 16], [33, 8, 17]));
    let (mut sandbox, mut leaked) = (start(world), 0.0);
    for _ in 0..4 {
        sandbox.step(100).unwrap();
        let so_far = count_in(&sandbox.world().unwrap(), "water", |cell| cell.y < 6);
        assert!(so_far > leaked + 10.0, "{so_far} after {leaked}");
        leaked = so_far;
    }
}

#[test]
fn a_small_tank_leaks_with_no_pause_between_its_layers() {
    let mut world = empty([40, 16, 12]);
    world.fill("wall", cuboid([0; 3], [13, 16, 12])).fill("water", cuboid([0; 3], [12, 16, 12]));
    world.fill("air", cuboid([12, 5, 6], [13, 6, 7]));
    let (mut sandbox, mut leaked) = (start(world), 0.0);
    for _ in 0..15 {
        sandbox.step(40).unwrap();
        let so_far = count_in(&sandbox.world().unwrap(), "water", |cell| cell.x > 12);
        assert!(so_far > leaked + 12.0, "{so_far} after {leaked}");
        leaked = so_far;
    }
}

#[test]
fn a_closed_tank_drains_through_a_hole() {
    let mut world = empty([48, 28, 12]);
    world.fill("wall", cuboid([0; 3], [10, 24, 12])).fill("water", cuboid([1; 3], [9, 23, 11]));
    world.fill("air", cuboid([9, 1, 5], [10, 3, 7]));
    assert!(settle(world, REST).places("water").iter().all(|cell| cell.y < 5));
}

fn spread(heights: &[Vec<u32>]) -> u32 {
    let all = || heights.iter().flatten();
    all().max().unwrap() - all().min().unwrap()
}

/// Two shafts of 6x6, at these corners, with water poured into the first.
fn assert_arms_agree(mut world: World, arms: [[i32; 2]; 2]) {
    for [x, z] in arms {
        world.fill("air", cuboid([x, 1, z], [x + 6, 96, z + 6]));
    }
    let [x, z] = arms[0];
    world.fill("water", cuboid([x, 1, z], [x + 6, 90, z + 6]));
    let heights = settle(world, REST).heights("water");
    let in_arm = |[x, z]: [i32; 2]| {
        heights[z as usize..][..6].iter().map(move |line| line[x as usize..][..6].to_vec())
    };
    let both: Vec<_> = arms.into_iter().flat_map(in_arm).collect();
    assert!(spread(&both) <= 1 && both[0][0] > 20, "{both:?}");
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
fn round_tanks_come_level_through_a_rising_pipe() {
    let heights = settle(toy("rising_pipe"), REST).heights("water");
    assert!(heights[12][13].abs_diff(heights[46][49]) <= 1 && heights[46][49] > 17);
}
