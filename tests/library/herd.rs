//! Beests on the live grid.

use crate::common::{WorldExt, ball, cuboid, empty, start};
use glam::{DVec2, DVec3, UVec3};
use zandbak::internal::beest::{Beest, BeestSpec, Linkage};
use zandbak::internal::world::dunes;
use zandbak::{Edit, OpenOptions, Sandbox, Wind, World};

const FLOOR: i32 = 6;

fn jansen() -> Linkage {
    Linkage::load("jansen", "").expect("a built-in linkage")
}

fn with_beest(mut world: World, wind_speed: f64) -> World {
    let middle = f64::from(world.cells.size().z / 2);
    world.add_beest(&BeestSpec::at(50.0, middle), jansen()).expect("room for a beest");
    world.state.wind = Wind::steady(DVec3::X * wind_speed);
    world
}

fn plain(material: &str, length: u32) -> World {
    let mut world = empty([length, 90, 75]);
    world.fill(material, cuboid([0; 3], [i32::MAX, FLOOR, i32::MAX]));
    world
}

fn desert(seed: u64) -> World {
    let mut world = empty([512, 128, 160]);
    let size = world.cells.size();
    let tops = dunes::heights(size, dunes::default_height(size), seed, DVec2::X);
    for (column, top) in (0..).zip(tops) {
        let (x, z) = (column % size.x as i32, column / size.x as i32);
        world.fill("sand", cuboid([x, 0, z], [x + 1, top as i32, z + 1]));
    }
    world.state.seed = seed;
    world
}

fn beest(sandbox: &Sandbox) -> &Beest {
    &sandbox.beests()[0]
}

fn hash(sandbox: &Sandbox) -> String {
    sandbox.stats().expect("a readable world").hash
}

#[test]
fn in_a_calm_it_comes_to_rest_on_the_same_tick_whatever_the_batches() {
    let mut world = plain("sand", 100);
    world.add_beest(&BeestSpec { height: 5.0, ..BeestSpec::at(50.0, 37.0) }, jansen()).unwrap();
    let rests = [1000, 13, 1].map(|batch| {
        let mut sandbox = start(world.clone());
        while !sandbox.step_until_rest(batch).unwrap() {
            assert!(sandbox.tick() < 600);
        }
        let (tick, rested) = (sandbox.tick(), sandbox.world().unwrap());
        sandbox.step(60).unwrap();
        let later = sandbox.world().unwrap();
        assert!(later.cells == rested.cells && later.state.herd == rested.state.herd);
        (tick, rested.hash().unwrap())
    });
    assert!(rests[0].0 > 30 && rests.iter().all(|rest| *rest == rests[0]), "{rests:?}");
}

#[test]
fn it_walks_downwind_and_prints_powders_but_not_wall() {
    for material in ["wall", "sand", "wet_sand"] {
        let world = with_beest(plain(material, 400), 6.0);
        let mut sandbox = start(world.clone());
        assert!(!sandbox.step_until_rest(20 * 60).unwrap());
        let stats = sandbox.stats().unwrap();
        let walked = stats.beests[0].position[0] - 50.0;
        let tops = sandbox.world().unwrap().heights(material);
        let dents = |xs: std::ops::Range<usize>| {
            tops.iter().flat_map(|row| &row[xs.clone()]).filter(|top| **top < FLOOR as u32).count()
        };
        println!("{material}: {:?}, {} dents", stats.beests, dents(0..400));
        assert!(walked > 100.0 && stats.beests[0].tilt_deg < 10.0);
        assert_eq!(stats.counts, world.counts());
        if material == "wall" {
            assert!((walked / stats.beests[0].crank_turns / 55.5 - 1.0).abs() < 0.1);
            assert_eq!(dents(0..400), 0);
        } else {
            assert!(dents(50..100) > 100 && dents(100..150) > 100 && dents(360..400) == 0);
        }
    }
}

/// A slip face alone tilts it by 34°.
fn cross_the_dunes(seed: u64, wind_speed: f64) {
    let world = with_beest(desert(seed), wind_speed);
    let mut sandbox = start(world.clone());
    let mut worst_tilt = 0f64;
    while beest(&sandbox).position().x < 450.0 {
        sandbox.step(8).expect("a sound device");
        worst_tilt = worst_tilt.max(beest(&sandbox).tilt_deg());
        assert!(
            worst_tilt < 45.0 && sandbox.tick() < 90 * 60,
            "seed {seed}: {:?}",
            sandbox.stats()
        );
    }
    let after = sandbox.world().expect("a readable world");
    let (tops, old_tops) = (after.heights("sand").concat(), world.heights("sand").concat());
    let dents = tops.iter().zip(old_tops).filter(|(top, old)| **top < *old).count();
    println!("seed {seed}: {} ticks, tilting {worst_tilt:.0}°, {dents} dents", sandbox.tick());
    assert!(dents > 800);
    assert_eq!(after.counts(), world.counts());
}

#[test]
fn it_crosses_the_dunes_upright_and_leaves_tracks() {
    cross_the_dunes(0, 6.0);
}

#[test]
#[ignore = "slow: ten walks of 400 cells"]
fn it_crosses_the_dunes_of_ten_seeds() {
    (1..=10).for_each(|seed| cross_the_dunes(seed, 6.0));
}

#[test]
#[ignore = "slow: ten walks of 400 cells"]
fn it_crosses_the_dunes_of_ten_seeds_while_they_move() {
    (1..=10).for_each(|seed| cross_the_dunes(seed, 12.0));
}

#[test]
fn dunes_are_at_rest_from_the_first_tick() {
    let world = desert(3);
    let mut sandbox = start(world.clone());
    assert!(sandbox.step_until_rest(48).unwrap());
    assert_eq!(sandbox.cells().unwrap(), world.cells);
}

#[test]
fn a_run_is_the_same_in_any_batches_and_across_a_save_at_any_tick() {
    let mut world = with_beest(plain("sand", 200), 8.0);
    world.state.wind.gusts = 0.5;
    world.add_beest(&BeestSpec { scale: 0.5, ..BeestSpec::at(130.0, 40.0) }, jansen()).unwrap();
    let mut whole = start(world.clone());
    whole.step(160).unwrap();

    let mut unhurried = start(world.clone());
    while unhurried.tick() < 160 {
        unhurried.try_step(3.min(160 - unhurried.tick())).unwrap();
    }
    assert_eq!(hash(&unhurried), hash(&whole));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("herd.zbk");
    for ticks in [5, 3, 59, 1, 20, 72] {
        let mut sandbox = start(world);
        sandbox.step(ticks).unwrap();
        sandbox.world().unwrap().save(&path).unwrap();
        world = World::open(&path, &OpenOptions::default()).unwrap();
    }
    assert_eq!(world.hash().unwrap(), hash(&whole));

    whole.change_beest(1, |beest, _| beest.push(DVec3::Y)).unwrap();
    assert_ne!(world.hash().unwrap(), hash(&whole));
}

#[test]
fn a_resting_beest_feels_the_ground_dug_away_and_the_wind_get_up() {
    let mut world = empty([160, 128, 75]);
    world.fill("wall", cuboid([0; 3], [160, 30, 75]));
    let mut sandbox = start(with_beest(world, 0.0));
    assert!(sandbox.step_until_rest(300).unwrap());
    let stood = beest(&sandbox).position();

    sandbox.edit(&Edit::fill(cuboid([0, 10, 0], [160, 30, 75]), 0)).unwrap();
    assert!(sandbox.step_until_rest(600).unwrap());
    assert!((stood.y - beest(&sandbox).position().y - 20.0).abs() < 1.0);

    sandbox.state_mut().wind = Wind::steady(DVec3::X * 6.0);
    assert!(!sandbox.step_until_rest(120).unwrap());
    assert!(beest(&sandbox).position().x > stood.x + 10.0);
}

#[test]
fn it_climbs_poured_sand_wades_water_and_stops_at_a_wall() {
    let mut world = with_beest(plain("wall", 300), 6.0);
    world.fill("wall", cuboid([260, 0, 0], [261, 90, 75]));
    let [sand, water] = ["sand", "water"].map(|name| world.id(name));
    let mut sandbox = start(world);
    let stood = beest(&sandbox).position();
    sandbox.edit(&Edit::fill(cuboid([105, 10, 0], [135, 20, 75]), sand)).unwrap();
    sandbox.edit(&Edit::fill(cuboid([180, FLOOR, 0], [260, FLOOR + 4, 75]), water)).unwrap();
    let mut highest = 0f64;
    for _ in 0..50 {
        sandbox.step(30).unwrap();
        highest = highest.max(beest(&sandbox).position().y);
    }
    let stats = sandbox.stats().unwrap().beests[0];
    assert!(highest > stood.y + 3.0, "{highest}");
    assert!((210.0..230.0).contains(&stats.position[0]) && stats.tilt_deg < 20.0, "{stats:?}");
}

#[test]
fn it_lands_on_a_thin_shelf_from_100_cells_and_survives_burial() {
    let mut world = empty([100, 200, 75]);
    world.fill("wall", cuboid([0, 20, 0], [100, 21, 75]));
    world.add_beest(&BeestSpec { height: 100.0, ..BeestSpec::at(50.0, 37.0) }, jansen()).unwrap();
    let sand = world.id("sand");
    let mut sandbox = start(world);
    assert!(sandbox.step_until_rest(600).unwrap());
    let landed = beest(&sandbox).position();
    assert!((31.0..35.0).contains(&landed.y), "{landed}");

    sandbox.edit(&Edit::fill(ball([50, 130, 37], 36.0), sand)).unwrap();
    sandbox.state_mut().wind = Wind::steady(DVec3::X * 2.0);
    sandbox.step(300).unwrap();
    assert!(beest(&sandbox).position().distance(landed) < 10.0, "{}", beest(&sandbox).position());
}

#[test]
fn footprints_do_not_carry_sand_through_a_wall() {
    let mut world = plain("sand", 150);
    world.fill("wall", cuboid([0, 0, 64], [150, FLOOR + 3, 65]));
    world.fill("air", cuboid([0, 0, 65], [150, FLOOR, 75]));
    let mut sandbox = start(with_beest(world.clone(), 6.0));
    sandbox.step(240).unwrap();
    let after = sandbox.world().unwrap();
    assert!(after.heights("sand")[62].iter().any(|top| *top < FLOOR as u32));
    assert!(after.places("sand").iter().all(|grain| grain.z < 64));
}

#[test]
fn beests_are_added_pointed_at_lifted_and_removed_in_a_running_world() {
    let world = plain("wall", 300);
    let mut sandbox = start(world.clone());
    sandbox.step(3).unwrap();
    for x in [60.0, 200.0] {
        sandbox.add_beest(&BeestSpec::at(x, 37.0), jansen()).unwrap();
    }
    assert_eq!(
        beest(&sandbox).position().y,
        with_beest(world, 0.0).state.herd.beests()[0].position().y
    );
    assert_eq!(sandbox.state().herd.hit(DVec3::new(299.0, 30.0, 37.0), DVec3::NEG_X).unwrap().0, 1);

    sandbox.step(10).unwrap();
    sandbox.remove_beest(0).unwrap();
    sandbox
        .change_beest(0, |beest, ground| beest.lift_to(DVec3::new(100.0, 60.0, 37.0), ground))
        .unwrap();
    assert!(sandbox.step_until_rest(600).unwrap());
    assert!(beest(&sandbox).position().distance(DVec3::new(100.0, 22.0, 37.0)) < 10.0);
    assert!(sandbox.change_beest(1, |_, _| ()).is_err() && sandbox.remove_beest(1).is_none());
}

#[test]
fn worlds_and_beests_of_awkward_sizes_run() {
    for (size, scale) in
        [([1, 1, 1], 1.0), ([17, 5, 3], 1.0), ([33, 40, 31], 0.1), ([300, 250, 250], 3.0)]
    {
        let mut world = empty(size);
        world.fill("sand", cuboid([0; 3], [300, 3, 300]));
        world.add_beest(&BeestSpec { scale, ..BeestSpec::at(0.0, 0.0) }, jansen()).unwrap();
        world.state.wind = Wind::steady(DVec3::new(40.0, 0.0, 10.0));
        let mut sandbox = start(world.clone());
        sandbox.step(40).unwrap();
        let position = beest(&sandbox).position();
        assert!(
            position.cmpgt(DVec3::ZERO).all() && position.cmplt(UVec3::from(size).as_dvec3()).all()
        );
        assert_eq!(sandbox.stats().unwrap().counts, world.counts());
    }
}
