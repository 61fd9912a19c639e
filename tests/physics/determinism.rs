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
fn pandemonium(seed: u64) -> World {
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
    // With every kind of trigger, and still few enough for narrow cells.
    let triggered = ["tnt", "corn", "concrete", "cloner", "vine"];
    let all = world.materials.set().materials.iter();
    let chosen =
        all.filter(|it| !it.in_library && it.name != "paint" || triggered.contains(&&*it.name));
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

#[test]
fn sleeping_does_not_change_the_result() {
    let [mut sleeper, mut insomniac] = [true, false].map(|may_sleep| {
        let mut sandbox = start(pandemonium(3));
        sandbox.allow_sleep(may_sleep);
        sandbox
    });
    for round in 0..4 {
        for sandbox in [&mut sleeper, &mut insomniac] {
            sandbox.edit(&Edit::fill(ball([20 + round * 25, 4, 32], 5.0), 0)).unwrap();
            sandbox.step(70).unwrap();
        }
        assert_eq!(sleeper.stats().unwrap().hash, insomniac.stats().unwrap().hash, "round {round}");
    }
    assert!(sleeper.stats().unwrap().awake_chunks < insomniac.stats().unwrap().awake_chunks);
}

#[test]
fn no_filter_changes_the_result() {
    let [mut filtered, mut plain] = [3, 3].map(|seed| start(pandemonium(seed)));
    plain.forbid_shortcuts();
    for round in 0..3 {
        [&mut filtered, &mut plain].into_iter().for_each(|sandbox| sandbox.step(50).unwrap());
        assert_eq!(filtered.stats().unwrap().hash, plain.stats().unwrap().hash, "round {round}");
    }
}

#[test]
fn neither_the_order_of_chunks_nor_the_width_of_a_cell_changes_the_result_or_its_faces() {
    let outcome = |options| {
        let mut sandbox = Sandbox::laid_out(gpu(), pandemonium(8), options).unwrap();
        sandbox.step(40).unwrap();
        let before_edit = sandbox.checkpoint().unwrap();
        sandbox.edit(&Edit::fill(ball([64, 30, 64], 20.0), 2)).unwrap();
        sandbox.return_to(&before_edit).unwrap();
        sandbox.step(60).unwrap();
        (sandbox.stats().unwrap().hash, sandbox.faces().unwrap())
    };
    let usual = GridOptions::default();
    let expected = outcome(usual);
    assert!(outcome(GridOptions { order: [1, 2, 0], ..usual }) == expected, "in another order");
    assert!(outcome(GridOptions { least_planes: MOST_PLANES, ..usual }) == expected, "when wide");
}

#[test]
fn a_world_that_is_read_back_and_started_again_carries_on_the_same() {
    assert_eq!(
        run(run(pandemonium(4), 45), 45).hash().unwrap(),
        run(pandemonium(4), 90).hash().unwrap()
    );
}

#[test]
fn another_seed_gives_another_result() {
    let mut other = pandemonium(5);
    other.state.seed = 6;
    assert!(run(pandemonium(5), 10).cells != run(other, 10).cells);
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
