//! Thrown cells follow parabolas, and what lands hard bursts or splashes.

use std::collections::HashSet;

use glam::{DVec2, DVec3, IVec3, Vec3Swizzles};
use zandbak::{BeestSpec, Flow, Linkage, Source};

use super::*;

#[test]
fn a_throw_at_45_degrees_lands_at_v_squared_over_g_whichever_way_it_goes() {
    let (speed, middle) = (6.0_f64, DVec2::splat(80.0));
    let range = (speed / 3.0).powi(2) / GRAVITY;
    let bearings = [0.0, 45.0, 90.0, 160.0, 225.0, 290.0_f64];
    let mut world = empty([161, 40, 161]);
    let ways = bearings.map(|bearing| DVec2::from_angle(bearing.to_radians()));
    for (way, tick) in ways.into_iter().zip((0..).step_by(3)) {
        let velocity = Some(DVec3::new(way.x, 1.0, way.y) * speed * 0.5_f64.sqrt());
        let gun = Source::new(Flow::Emit(world.id("sand")), ball([80, 0, 80], 0.0));
        world.state.sources.push(Source { velocity, from: tick, until: Some(tick + 1), ..gun });
    }
    let grains = settle(world, 200).places("sand");
    assert_eq!(grains.len(), ways.len());
    for way in ways {
        let miss = |grain: &UVec3| grain.xz().as_dvec2().distance(middle + way * range);
        let nearest = grains.iter().map(miss).fold(f64::MAX, f64::min) / range;
        println!("a throw misses by {nearest:.3} of its range");
        assert!(nearest < 1.0 / 12.0, "{way}: {grains:?}");
    }
}

#[test]
fn the_fastest_jets_stay_inside_a_thin_round_shell() {
    let mut world = empty([64, 64, 64]);
    world.fill("wall", ball([32; 3], 27.0)).fill("air", ball([32; 3], 26.0));
    let inside = |cell: UVec3| cell.as_dvec3().distance(DVec3::splat(32.0)) <= 26.0;
    for (at, way) in [[1.0, 1.0, 1.0], [-3.0, 1.0, 2.0], [0.0, -1.0, 1.0]].into_iter().enumerate() {
        let material = world.id(["sand", "oil", "snow"][at]);
        let jet = Source::new(Flow::Emit(material), ball([22 + 10 * at as i32, 32, 32], 2.0));
        let velocity = Some(DVec3::from(way).normalize() * 30.0);
        world.state.sources.push(Source { velocity, rate: Some(9.0), until: Some(100), ..jet });
    }
    let world = run(world, 200);
    for material in ["sand", "oil", "snow"] {
        assert_eq!((count_in(&world, material, inside), world.count(material)), (900.0, 900));
    }
}

#[test]
fn dropped_blocks_burst() {
    let world = run(toy("dropped_blocks"), 56);
    for (material, middle) in [("sand", 41.5), ("water", 87.5)] {
        let is_flung = |cell: UVec3| {
            cell.y > 4
                && (cell.xz().as_dvec2() - DVec2::new(middle, 61.5)).abs().max_element() > 18.0
        };
        assert!(count_in(&world, material, is_flung) > 300.0, "{material}");
    }
}

#[test]
fn a_block_that_hits_a_pool_throws_water_up_all_round_it() {
    let mut world = empty([64, 100, 64]);
    world.fill("water", cuboid([0; 3], [64, 12, 64]));
    world.fill("packed_sand", cuboid([25, 80, 25], [39, 94, 39]));
    let world = run(world, 64);
    for quarter in [(false, false), (false, true), (true, false), (true, true)] {
        let is_thrown = |cell: UVec3| cell.y > 17 && (cell.x < 32, cell.z < 32) == quarter;
        assert!(count_in(&world, "water", is_thrown) > 8.0, "{quarter:?}");
    }
}

/// How many cells of liquid are the foot of a thin upright run of six.
fn needles(world: &World) -> usize {
    let liquid = ["water", "oil"].into_iter().flat_map(|material| world.places(material));
    let cells: HashSet<_> = liquid.map(UVec3::as_ivec3).collect();
    let is_lone = |cell: IVec3| {
        let sides = [IVec3::X, IVec3::NEG_X, IVec3::Z, IVec3::NEG_Z];
        cells.contains(&cell)
            && sides.iter().filter(|&side| cells.contains(&(cell + side))).count() <= 1
    };
    cells.iter().filter(|&cell| (0..6).all(|up| is_lone(cell + up * IVec3::Y))).count()
}

#[test]
fn a_ball_of_liquid_that_lands_leaves_next_to_no_needles_standing() {
    let (mut on_hills, mut on_pools) = (0, 0);
    for seed in 0..4 {
        let mut hill = empty([48, 80, 48]);
        hill.state.seed = seed as u64;
        let mut pool = hill.clone();
        let drop = ball([23, 42 + 3 * seed, 24], 10.5);
        hill.fill("wall", ball([20 + 2 * seed, 4 * seed - 21, 21], 20.0)).fill("water", drop);
        pool.fill("water", cuboid([0; 3], [48, 4, 48])).fill("oil", drop);
        on_hills += needles(&run(hill, 50));
        on_pools += needles(&run(pool, 54));
    }
    println!("{on_hills} and {on_pools} cells are in needles");
    assert!(on_hills < 12 && on_pools < 12);
}

#[test]
fn a_dense_jet_keeps_its_aim_once_it_has_struck_the_ground() {
    for (material, velocity) in [("water", [9.0, -20.0, 8.0]), ("sand", [5.0, -12.0, 9.0])] {
        let (nozzle, velocity) = (DVec3::new(10.0, 55.0, 12.0), DVec3::from(velocity));
        let mut world = empty([64, 64, 64]);
        let jet = Source::new(Flow::Emit(world.id(material)), ball([10, 55, 12], 4.0));
        world.state.sources.push(Source { velocity: Some(velocity), ..jet });
        let cells = run(world, 100).places(material).into_iter().map(UVec3::as_dvec3);
        let (aimed, astray): (Vec<_>, Vec<_>) = cells
            .filter(|cell| (36.0..44.0).contains(&cell.y))
            .partition(|cell| (cell - nozzle).reject_from(velocity).length() < 6.0);
        let (aimed, astray) = (aimed.len(), astray.len());
        assert!(aimed > 150 && aimed > 2 * astray, "{material}: {aimed} and {astray}");
    }
}

/// How far each of a world's beests has moved and tilted.
fn beests_after(world: World, ticks: u64) -> Vec<(DVec3, f64)> {
    let starts: Vec<_> = world.state.herd.beests().iter().map(|beest| beest.position()).collect();
    let world = run(world, ticks);
    let beests = world.state.herd.beests().iter().zip(starts);
    beests.map(|(beest, start)| (beest.position() - start, beest.tilt_deg())).collect()
}

#[test]
fn a_torrent_pushes_a_beest() {
    let (moved, tilt) = beests_after(toy("buried_beest"), 150)[0];
    let mut dry = toy("buried_beest");
    dry.state.sources.clear();
    let (settled, level) = beests_after(dry, 150)[0];
    assert!(moved.distance(settled) > 3.0 || tilt > level + 8.0, "{moved} at {tilt}°");
}

#[test]
fn a_flood_sweeps_a_beest_along() {
    let mut world = empty([160, 64, 64]);
    world.fill("water", cuboid([0; 3], [30, 40, 64]));
    let spec = BeestSpec { scale: 0.5, heading: 90.0, ..BeestSpec::at(60.0, 32.0) };
    world.add_beest(&spec, Linkage::load("jansen", "").unwrap()).unwrap();
    let (moved, _) = beests_after(world, 90)[0];
    assert!(moved.x > 10.0, "{moved}");
}
