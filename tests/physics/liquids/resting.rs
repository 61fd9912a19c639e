//! Still liquid costs nothing, and moving liquid is the same however it is kept.

use zandbak::{Edit, Sandbox};

use super::*;

/// How many strata the last step worked on.
fn flowing(sandbox: &Sandbox) -> u32 {
    let list = sandbox.gpu().buffers().into_iter().find(|list| list.label() == "flowing strata");
    sandbox.gpu().read::<u32>(&list.unwrap()).unwrap()[0]
}

#[test]
fn still_water_sleeps_whatever_lies_on_it_or_in_it() {
    settle(toy("sponge"), 60);
    let mut pond = empty([48, 16, 48]);
    pond.fill("water", cuboid([0; 3], [48, 9, 48]));
    for plank in 0..5 {
        pond.fill("wood", cuboid([9 * plank, 8, 0], [9 * plank + 5, 10, 48]));
    }
    settle(pond, 60);
}

#[test]
#[ignore = "slow: a thousand ticks of a wide lake"]
fn a_lake_under_falling_snow_comes_to_rest() {
    settle(toy("snowy_lake"), 2_000);
}

#[test]
#[ignore = "slow: a thousand ticks of wide pools"]
fn pools_that_doze_beside_pools_that_do_not_come_to_rest() {
    settle(toy("ridges"), 2_000);
}

#[test]
fn a_splash_in_one_pond_leaves_another_asleep() {
    let mut world = empty([192, 32, 32]);
    world
        .fill("water", cuboid([0; 3], [192, 8, 32]))
        .fill("wall", cuboid([20, 0, 0], [21, 32, 32]));
    let mut sandbox = start(world);
    assert!(sandbox.step_until_rest(60).unwrap());
    assert_eq!(flowing(&sandbox), 0);
    sandbox.edit(&Edit::fill(ball([10, 12, 16], 4.0), 3)).unwrap();
    sandbox.step(30).unwrap();
    assert_eq!(flowing(&sandbox), 31 * 32);
}

#[test]
fn dry_ground_far_from_liquid_has_no_strata() {
    let mut world = empty([64, 16, 64]);
    world.fill("wall", cuboid([0; 3], [8, 8, 8])).fill("water", cuboid([1; 3], [7, 7, 7]));
    let mut sandbox = start(world);
    sandbox.step(4).unwrap();
    assert_eq!(flowing(&sandbox), 16 * 16 + 6 * 6);
}

#[test]
fn the_room_grows_for_more_shelves_than_can_flow_at_first_whenever_it_is_saved() {
    let mut world = empty([32, 64, 32]);
    for (y, liquid) in (0..60).step_by(3).zip(["water", "oil"].into_iter().cycle()) {
        world.fill(liquid, cuboid([0, y, 0], [20, y + 2, 32]));
        world.fill("wall", cuboid([0, y + 2, 0], [32, y + 3, 32]));
    }
    let mut sandbox = start(world);
    sandbox.step(100).unwrap();
    assert_eq!(flowing(&sandbox), 0);
    let mut resumed = start(sandbox.world().unwrap());
    [&mut sandbox, &mut resumed].into_iter().for_each(|it| it.step(40).unwrap());
    assert_eq!(flowing(&sandbox), 2 * 21 * 32 * 32);
    assert_eq!(resumed.stats().unwrap().hash, sandbox.stats().unwrap().hash);
}

/// Each tile has strata for every liquid, so at first there is room for half of them. Each trough crosses a border.
#[test]
#[ignore = "slow: a dozen liquids"]
fn more_troughs_than_can_flow_at_once_come_level_and_rest() {
    let define = |at| {
        format!("[materials.l{at}]\nphase='liquid'\ndensity={}\ncolors=['#888']\n", 900 + 100 * at)
    };
    let mut world = with_materials([200, 6, 30], &(0..12).map(define).collect::<String>());
    world.fill("wall", whole(&world));
    for at in 0..30 {
        let (x, z) = (32 * (at / 5) + 9, 6 * (at % 5) + 1);
        world.fill("air", cuboid([x, 1, z], [x + 30, 5, z + 4]));
        world.fill(&format!("l{}", at % 12), cuboid([x, 1, z], [x + 15, 5, z + 4]));
    }
    assert!(settle(world, 2_000).places("air").iter().all(|cell| cell.y > 2));
}

#[test]
fn a_wide_lake_dozes_under_a_ripple_and_wakes_for_a_wave_whatever_is_saved_or_sleeps() {
    let mut world = empty([96, 32, 40]);
    world
        .fill("water", cuboid([0; 3], [96, 12, 40]))
        .fill("water", cuboid([8, 12, 8], [20, 13, 20]));
    // The steps, of the next eight, in which the flow had work.
    let steps_taken = |sandbox: &mut Sandbox| {
        let mut step = || sandbox.step(2).map(|()| flowing(sandbox)).unwrap();
        (0..8).filter(|_| step() > 0).count()
    };
    let splash = |mut sandbox: Sandbox| {
        sandbox.step(52 - sandbox.tick()).unwrap();
        sandbox.edit(&Edit::fill(ball([80, 16, 20], 7.0), 3)).unwrap();
        sandbox.step(10).unwrap();
        assert_eq!(steps_taken(&mut sandbox), 8);
        sandbox.stats().unwrap().hash
    };
    let mut sandbox = start(world.clone());
    sandbox.step(28).unwrap();
    assert_eq!(steps_taken(&mut sandbox), 2);
    let resumed = start(sandbox.world().unwrap());
    let mut unfiltered = start(world);
    unfiltered.forbid_shortcuts();
    let expected = splash(sandbox);
    assert_eq!([splash(resumed), splash(unfiltered)], [expected.as_str(); 2]);
}

#[test]
fn a_wave_goes_on_the_same_after_a_save_an_undo_or_no_sleep() {
    let mut world = empty([70, 40, 40]);
    world.fill("water", ball([14, 10, 14], 16.0)).fill("oil", ball([50, 6, 24], 9.0));
    world.fill("wall", cuboid([30, 4, 0], [36, 9, 40])).sprinkle(
        "snow",
        ball([20, 30, 20], 8.0),
        0.5,
    );
    let mut sandbox = start(world.clone());
    sandbox.step(45).unwrap();
    let (checkpoint, mid_wave) = (sandbox.checkpoint().unwrap(), sandbox.world().unwrap());
    let hash_at_90 = |sandbox: &mut Sandbox| {
        sandbox.step(90 - sandbox.tick()).unwrap();
        sandbox.stats().unwrap().hash
    };
    let expected = hash_at_90(&mut sandbox);

    sandbox.return_to(&checkpoint).unwrap();
    assert_eq!(hash_at_90(&mut sandbox), expected);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wave.zbk");
    mid_wave.save(&path).unwrap();
    assert_eq!(
        hash_at_90(&mut start(World::open(&path, &OpenOptions::default()).unwrap())),
        expected
    );

    let mut unfiltered = start(world);
    unfiltered.forbid_shortcuts();
    assert_eq!(hash_at_90(&mut unfiltered), expected);

    let stilled = World { fields: Default::default(), ..mid_wave.clone() };
    assert_ne!(stilled.hash().unwrap(), mid_wave.hash().unwrap());
    assert_ne!(hash_at_90(&mut start(stilled)), expected);
}
