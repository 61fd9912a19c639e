//! The built-in worlds do what their first lines promise.

use zandbak::internal::formats::scene::BuiltIn;
use zandbak::{OpenOptions, World};

use crate::common::{WorldExt, run, settle};

fn open(name: &str, size: [u32; 3]) -> World {
    World::open(name, &OpenOptions::sized(size)).unwrap()
}

#[test]
fn every_built_in_world_opens_at_any_size() {
    for world in BuiltIn::ALL {
        for size in [[1, 1, 1], [1, 9, 1], [16, 16, 16], [97, 33, 130], [40, 200, 40]] {
            let opened = World::open(world.name, &OpenOptions::sized(size));
            assert_eq!(opened.unwrap().cells.size(), size.into());
        }
    }
}

#[test]
fn the_demo_has_a_beest_and_every_material_that_moves_and_keeps_its_oasis() {
    let demo = open("demo", [128, 128, 128]);
    let core = demo.materials.set().materials.iter().filter(|m| !m.in_library);
    let moving = core.filter(|m| m.base.phase != zandbak::Phase::Solid);
    for name in moving.map(|material| material.name.as_str()).chain(["wood"]) {
        assert!(demo.count(name) > 0, "{name}");
    }
    let (water, wood) = (demo.count("water"), demo.count("wood"));
    let later = run(demo, 300);
    assert!(later.count("water") > water * 3 / 4, "{} of {water}", later.count("water"));
    assert_eq!((later.count("wood"), later.state.herd.beests().len()), (wood, 1));
}

#[test]
fn the_hourglass_runs_out_and_spills_nothing() {
    let world = open("hourglass", [53, 100, 53]);
    assert!(world.places("sand").iter().all(|grain| grain.y >= 46));
    let grains = settle(world, 20_000).places("sand");
    let is_in_the_bulb = |grain: &glam::UVec3| {
        grain.y < 30 && grain.x.abs_diff(26) < 19 && grain.z.abs_diff(26) < 19
    };
    assert!(grains.len() > 5000 && grains.iter().all(is_in_the_bulb));
}

#[test]
fn the_dam_floods_the_far_end() {
    let world = open("dam", [96, 32, 48]);
    assert!(world.places("water").iter().all(|drop| drop.x < 40));
    assert!(run(world, 800).places("water").iter().any(|drop| drop.x > 90));
}

#[test]
fn the_wildfire_spreads_through_the_forest() {
    let world = open("wildfire", [96, 48, 96]);
    let leaves = world.count("leaves");
    assert!(run(world, 900).count("leaves") < leaves / 2);
}

#[test]
fn the_volcano_builds_a_cone_over_its_vent() {
    let world = open("volcano", [64, 48, 64]);
    let summit = |world: &World| world.heights("stone")[32][30].max(world.heights("lava")[32][30]);
    let before = summit(&world);
    assert!(summit(&run(world, 400)) > before + 3);
}

#[test]
fn the_seasons_thaw_the_pond_and_freeze_it_again() {
    let mut world = open("seasons", [32, 32, 32]);
    world.state.sources.clear();
    (world.state.sky.swing, world.state.sky.year_secs) = (240.0, 40.0);
    assert!(world.count("ice") > 0 && world.count("snow") > 500);
    let autumn = run(world, 1_200);
    assert!(autumn.count("ice") == 0 && autumn.count("snow") < 20, "{:?}", autumn.counts());
    assert!(run(autumn, 700).count("ice") > 100);
}
