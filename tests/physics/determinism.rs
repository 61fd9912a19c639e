//! Nothing is made or lost by movement, and the result does not depend on how it is computed.

use crate::common::*;
use zandbak::{Edit, Flow, Sandbox, Source, Wind, World};
use zandbak_compute::grid::{GridOptions, MOST_PLANES};

fn jumble(size: [u32; 3], materials: &[&str], density: f64, seed: u64) -> World {
    let mut world = empty(size);
    world.state.seed = seed;
    for material in materials {
        world.sprinkle(material, cuboid([0; 3], size.map(|side| side as i32)), density);
    }
    world
}

#[test]
fn movement_keeps_every_cell_and_its_shade_in_worlds_of_odd_sizes() {
    for size in [[1, 1, 1], [1, 9, 1], [2, 2, 2], [31, 33, 1], [64, 32, 32], [97, 33, 130]] {
        let world = jumble(size, &["wall", "sand", "snow", "packed_sand", "paint"], 0.15, 7);
        let sorted = |world: &World| {
            let mut codes = world.cells.codes().to_vec();
            codes.sort_unstable();
            codes
        };
        assert!(sorted(&world) == sorted(&run(world.clone(), 60)), "{size:?}");
    }
}

/// Everything at once, in a world large and empty enough that chunks do sleep.
fn pandemonium(seed: u64, from_library: &[&str]) -> World {
    let mut world = empty([130, 70, 100]);
    world.state.seed = seed;
    world.state.wind = Wind::steady([4.0, 0.0, -2.0].into());
    world
        .fill("sand", cuboid([0; 3], [130, 6, 100]))
        .fill("wall", cuboid([60, 0, 0], [130, 8, 50]));
    world
        .fill("wall", cuboid([90, 10, 0], [94, 40, 50]))
        .fill("water", cuboid([94, 8, 0], [130, 38, 50]));
    // A jet from a small tank, which a spring under its lid feeds.
    world
        .fill("wall", cuboid([4, 20, 4], [12, 30, 12]))
        .fill("water", cuboid([5, 21, 5], [11, 29, 11]));
    world.fill("air", cuboid([11, 21, 7], [12, 23, 9]));
    let pump = Source::new(Flow::Emit(world.id("water")), ball([7, 23, 7], 1.0));
    world.state.sources.push(Source { spring: true, until: Some(60), ..pump });
    let all = world.materials.set().materials.iter();
    let chosen =
        all.filter(|it| !it.in_library && it.name != "paint" || from_library.contains(&&*it.name));
    let names: Vec<String> = chosen.map(|material| material.name.clone()).collect();
    for name in names {
        world.sprinkle(&name, ball([32, 34, 64], 14.0), 0.07);
    }
    world
        .fill("wood", cuboid([100, 44, 10], [112, 50, 24]))
        .fill("stone", cuboid([70, 12, 70], [73, 40, 73]));
    let spout = Source::new(Flow::Emit(world.id("snow")), ball([96, 66, 80], 1.0));
    world.state.sources.push(Source { rate: Some(0.3), from: 50, ..spout });
    world
}

const ROUND_TICKS: u64 = 50;

/// Digs a hole and runs on, and gives the hash.
fn play_round(sandbox: &mut Sandbox, round: i32) -> String {
    sandbox.edit(&Edit::fill(ball([20 + round * 35, 4, 32], 5.0), 0)).unwrap();
    sandbox.step(ROUND_TICKS).unwrap();
    sandbox.stats().unwrap().hash
}

/// Holds the usual run against one with no shortcuts, and against one that takes each round in a new
/// sandbox with its own layout, after an edit and an undo.
fn assert_same_however_run(mut world: World, layouts: [GridOptions; 3]) {
    let (mut usual, mut plain) = (start(world.clone()), start(world.clone()));
    plain.forbid_shortcuts();
    let mut faces = Vec::new();
    for (round, options) in (0..).zip(layouts) {
        let hash = play_round(&mut usual, round);
        assert_eq!(play_round(&mut plain, round), hash, "round {round} with no shortcuts");
        let mut sandbox = Sandbox::laid_out(gpu(), world, options).unwrap();
        let before_edit = sandbox.checkpoint().unwrap();
        sandbox.edit(&Edit::fill(ball([64, 30, 64], 20.0), 2)).unwrap();
        sandbox.return_to(&before_edit).unwrap();
        assert_eq!(play_round(&mut sandbox, round), hash, "round {round} after a restart");
        (world, faces) = (sandbox.world().unwrap(), sandbox.faces().unwrap());
    }
    assert!(faces == usual.faces().unwrap());
    assert!(usual.stats().unwrap().awake_chunks < plain.stats().unwrap().awake_chunks);
}

#[test]
fn sleep_filters_a_restart_an_undo_and_the_order_of_chunks_change_neither_cells_nor_faces() {
    let usual = GridOptions::default();
    let layouts = [[1, 2, 0], usual.order, [2, 0, 1]].map(|order| GridOptions { order, ..usual });
    assert_same_however_run(pandemonium(3, &[]), layouts);
}

#[test]
#[ignore = "slow"]
fn nor_do_they_with_every_kind_of_trigger_and_nor_does_the_width_of_a_cell() {
    let usual = GridOptions::default();
    let turned = GridOptions { order: [1, 2, 0], ..usual };
    // Few enough for narrow cells.
    let world = pandemonium(3, &["tnt", "corn", "concrete", "cloner", "vine"]);
    let widest = GridOptions { least_planes: MOST_PLANES, ..turned };
    assert_same_however_run(world, [turned, usual, widest]);
}

#[test]
fn another_seed_gives_another_result() {
    let mut other = pandemonium(5, &[]);
    other.state.seed = 6;
    assert!(run(pandemonium(5, &[]), 10).cells != run(other, 10).cells);
}

#[test]
fn the_tick_of_rest_does_not_depend_on_batching() {
    let world = || {
        let mut world = empty([20, 40, 20]);
        let spout = Source::new(Flow::Emit(world.id("sand")), ball([10, 30, 10], 1.0));
        world.state.sources.push(Source { from: 60, until: Some(70), rate: Some(2.0), ..spout });
        world
    };
    let at_once = settle(world(), 1_000);
    assert!(at_once.count("sand") > 5 && at_once.state.tick > 90);
    for batch in [1, 7] {
        let mut sandbox = start(world());
        while !sandbox.step_until_rest(batch).unwrap() {}
        assert_eq!(sandbox.stats().unwrap().hash, at_once.hash().unwrap());
        assert_eq!(sandbox.stats().unwrap().awake_chunks, 0);
    }
}

#[test]
fn an_edit_paints_the_same_cells_on_the_gpu_and_on_the_host() {
    let mut world = jumble([70, 40, 50], &["wall", "sand"], 0.3, 1);
    let mut sandbox = start(world.clone());
    let cone = zandbak::Shape::Cone {
        base: [60.0, -3.0, 5.0].into(),
        height: 30.0,
        radius: 20.0,
        top_radius: 2.0,
    };
    let edits = [
        Edit {
            sweep: [90, -17, 31].into(),
            ..Edit::fill(ball([-5, 30, 3], 3.0), world.id("wood"))
        },
        Edit { over: zandbak::Over::Only(world.id("sand")), ..Edit::fill(cone, world.id("ice")) },
        Edit {
            over: zandbak::Over::Moving,
            ..Edit::fill(cuboid([-9, 35, -9], [999, 999, 999]), 0)
        },
    ];
    for edit in edits {
        sandbox.edit(&edit).unwrap();
        world.paint(&edit, 0);
    }
    let on_gpu = sandbox.world().unwrap();
    for material in ["air", "wall", "sand", "wood", "ice"] {
        assert!(
            world.count(material) > 0 && on_gpu.places(material) == world.places(material),
            "{material}"
        );
    }
}
