//! What a rule can say beyond two cells and a chance.

use std::collections::BTreeSet;

use super::*;

/// Experiments that share one table, and so one set of shaders.
fn bench(size: [u32; 3]) -> World {
    let solids = "dead live lone pair counted picked left right mask fusible".split(' ');
    let solids =
        solids.map(|name| format!("materials.{name} = {{ phase = 'solid', colors = ['#fff'] }}\n"));
    let rules = "materials.clock = { phase = 'solid', levels = 16, colors = ['#fff'] }
        reactions = [
            { rule = 'dead -> live', neighbours = [{ of = 'live', min = 5, max = 5 }] },
            { rule = 'live -> dead', neighbours = [{ of = 'live', max = 3 }] },
            { rule = 'live -> dead', neighbours = [{ of = 'live', min = 6 }] },
            { rule = 'lone -> air', seconds = 2 },
            { rule = 'pair over wall -> air + _', seconds = 2 },
            { rule = 'counted -> air', seconds = 2, neighbours = [{ of = 'lone', max = 0 }] },
            { rule = 'picked + wall -> air + _', seconds = 2, neighbours = [{ of = 'wall', around = '$2' }] },
            { rule = 'left|right + left|right -> $2 + $1', neighbours = [{ of = '*' }] },
            { rule = 'mask + solid & !mask -> $2 + _' },
            { rule = 'fusible -> glass', temperature = { min = 30, max = 60 } },
            { rule = 'clock -> air', after = 120 },
        ]";
    let mut world = with_materials(size, &(String::from_iter(solids) + rules));
    expect(&mut world, "dead lone pair counted picked left right mask clock fusible".split(' '));
    world
}

#[test]
fn counts_of_neighbours_play_life_as_the_cpu_does() {
    let mut world = bench([37, 35, 34]);
    let all = whole(&world);
    world.fill("dead", all).sprinkle("live", all, 0.2);
    let living = |world: &World| {
        BTreeSet::from_iter(world.places("live").iter().map(|cell| cell.as_ivec3().to_array()))
    };
    let mut expected = living(&world);
    for _ in 0..3 {
        let lives_on = |cell: &[i32; 3]| {
            let around = (0..27).map(|at| IVec3::new(at % 3, at / 3 % 3, at / 9) - 1);
            let is_live = |by: &IVec3| expected.contains(&(IVec3::from(*cell) + by).to_array());
            let count = around.filter(|by| *by != IVec3::ZERO).filter(is_live).count();
            count == 5 || count == 4 && expected.contains(cell)
        };
        let cells = world.cells.iter().map(|(cell, _)| cell.as_ivec3().to_array());
        expected = cells.filter(lives_on).collect();
    }
    assert!(expected.len() > 1_000 && living(&run(world, 3)) == expected);
}

#[test]
fn seconds_are_the_mean_wait_whatever_the_kind_of_rule() {
    let mut world = bench([70, 70, 70]);
    let layer = |y| cuboid([4, y, 4], [70, y + 1, 70]);
    world
        .fill("lone", layer(4))
        .fill("counted", layer(8))
        .fill("wall", layer(11))
        .fill("pair", layer(12));
    // Walls across each axis, one of them at the side of a chunk.
    world.fill("wall", layer(16)).fill("picked", layer(15));
    world
        .fill("wall", cuboid([32, 20, 4], [33, 70, 70]))
        .fill("picked", cuboid([31, 20, 4], [32, 70, 70]));
    world
        .fill("wall", cuboid([0, 0, 0], [70, 70, 1]))
        .fill("picked", cuboid([0, 0, 1], [70, 70, 2]));
    let later = run(world.clone(), 120);
    let anywhere: fn(UVec3) -> bool = |_| true;
    for (name, is_in) in [
        ("lone", anywhere),
        ("counted", anywhere),
        ("pair", anywhere),
        ("picked", |cell| cell.y == 15),
        ("picked", |cell| cell.x == 31),
        ("picked", |cell| cell.z == 1),
    ] {
        let left = count_in(&later, name, is_in) / count_in(&world, name, is_in);
        assert!((left - (-1.0_f64).exp()).abs() < 0.03, "{name}: {left}");
    }
}

#[test]
fn a_timer_of_two_minutes_runs_out_on_time_and_then_the_world_sleeps() {
    let mut world = bench([4; 3]);
    world.fill("clock", whole(&world));
    let world = run(world, 7_199);
    assert_eq!(world.count("clock"), 64);
    let world = settle(world, 30);
    assert_eq!(world.count("clock"), 0);
}

#[test]
fn pairs_that_swap_never_share_a_cell() {
    let mut world = bench([40, 36, 35]);
    let all = ball([20, 18, 17], 19.0);
    world.fill("left", all).sprinkle("right", all, 0.3);
    let later = run(world.clone(), 24);
    assert!(later.counts() == world.counts() && later.places("left") != world.places("left"));
}

#[test]
fn a_cell_becomes_what_it_touched() {
    let mut world = bench([24, 8, 8]);
    world.fill("wall", cuboid([0; 3], [1, 8, 8])).fill("mask", cuboid([1, 0, 0], [9, 8, 8]));
    world
        .fill("mask", cuboid([15, 0, 0], [23, 8, 8]))
        .fill("stone", cuboid([23, 0, 0], [24, 8, 8]));
    let world = settle(world, 500);
    assert_eq!(["wall", "stone", "mask"].map(|name| world.count(name)), [576, 576, 0]);
}

#[test]
fn a_rule_waits_asleep_for_its_temperature() {
    let mut world = bench([6; 3]);
    world.fill("fusible", whole(&world));
    let glass = [29.0, 61.0, 30.0].map(|celsius| {
        world.state.sky.temperature = celsius;
        settle(world.clone(), 2_000).count("glass")
    });
    assert_eq!(glass, [0, 0, 216]);

    world.state.sky.temperature = 20.0;
    let mut sandbox = start(world);
    assert!(sandbox.step_until_rest(2_000).unwrap());
    sandbox.state_mut().sky.temperature = 45.0;
    sandbox.step(600).unwrap();
    assert_eq!(sandbox.world().unwrap().count("glass"), 216);
}
