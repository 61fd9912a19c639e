//! Falls, topples and landings.

use zandbak_compute::grid::GridOptions;

use super::*;

#[test]
fn a_tall_tree_starts_to_fall_within_eight_ticks_and_ends_lying_down() {
    let mut world = empty([240, 204, 32]);
    // It leans, or it might go over to a side where this world has no room.
    world.fill("leaves", ball([26, 190, 16], 10.0));
    let trunk = Edit::fill(ball([12, 0, 16], 3.0), world.id("wood"));
    world.paint(&Edit { sweep: [14, 190, 0].into(), ..trunk }, 0);
    let mut sandbox = start(world.clone());
    // The worst moment for a cut is just after a survey.
    sandbox.step(9).unwrap();
    assert!(sandbox.cells().unwrap() == world.cells);
    cut(&mut sandbox, cuboid([0, 3, 0], [32, 6, 32]));
    let cut_through = sandbox.world().unwrap();
    sandbox.step(8).unwrap();
    assert!(sandbox.cells().unwrap() != cut_through.cells);
    assert!(sandbox.step_until_rest(900).unwrap());

    let world = sandbox.world().unwrap();
    let trunk = unbroken(&world, "wood", 0..240);
    let (_, size) = bounds(&trunk);
    assert!(size.x > 170 && size.y < 24, "{size}");
    assert!(
        trunk.len() as u64 * 10 > cut_through.count("wood") * 8,
        "{} cells are whole",
        trunk.len()
    );
    assert_eq!(world.counts(), cut_through.counts());
}

#[test]
fn a_slab_400_cells_wide_falls_when_its_last_post_is_cut() {
    let mut world = empty([404, 8, 404]);
    world.fill("wood", cuboid([2, 3, 2], [402, 4, 402]));
    let posts = [cuboid([5, 0, 5], [13, 3, 13]), cuboid([380, 0, 390], [388, 3, 398])];
    world.fill("wood", posts[0]).fill("wood", posts[1]);
    let mut sandbox = start(world);
    for (post, height) in posts.into_iter().zip([3, 0]) {
        cut(&mut sandbox, post);
        assert!(sandbox.step_until_rest(100).unwrap());
        let mut slab = unbroken(&sandbox.world().unwrap(), "wood", 0..404);
        slab.retain(|cell| cell.y == height);
        assert_eq!(slab.len(), 400 * 400);
    }
}

/// Experiments side by side, on a floor two cells thick.
fn yard() -> World {
    let mut world = empty([200, 72, 48]);
    world.fill("wall", cuboid([0; 3], [200, 2, 48]));
    world.fill("glass", ball([12, 56, 24], 5.5)).fill("wood", ball([30, 56, 24], 5.5));
    // A cross of beams.
    world
        .fill("wood", cuboid([40, 7, 22], [66, 10, 25]))
        .fill("wood", cuboid([52, 7, 10], [55, 10, 38]));
    // A slab that lands with its middle past a ledge.
    world
        .fill("wall", cuboid([70, 2, 10], [80, 30, 38]))
        .fill("stone", cuboid([74, 32, 18], [98, 36, 30]));
    // A hut on one stick.
    world.fill("wood", cuboid([130, 2, 24], [131, 22, 25]));
    world
        .fill("wood", cuboid([120, 22, 14], [141, 42, 35]))
        .fill("air", cuboid([121, 23, 15], [140, 41, 34]));
    // A closed crate of sand, and a table.
    world
        .fill("wood", cuboid([150, 30, 14], [162, 42, 26]))
        .fill("sand", cuboid([151, 31, 15], [161, 41, 25]));
    world.fill("wood", cuboid([170, 16, 10], [196, 18, 36]));
    for (x, z) in [(170, 10), (170, 35), (195, 10), (195, 35)] {
        world.fill("wood", cuboid([x, 2, z], [x + 1, 16, z + 1]));
    }
    world
}

#[test]
fn bodies_fall_whole_at_the_pace_of_gravity_and_break_by_their_material() {
    let before = yard();
    let shape_of = |world: &World, along| {
        let cells = unbroken(world, "wood", along);
        let (low, _) = bounds(&cells);
        (low.y, cells.iter().map(|&cell| (cell - low, world.cells.get(cell))).collect::<Vec<_>>())
    };
    let falling = run(before.clone(), 36);
    let drop = f64::from(shape_of(&before, 20..40).0 - shape_of(&falling, 20..40).0);
    assert!((drop / (GRAVITY * 36.0 * 36.0 / 2.0) - 1.0).abs() < 0.1, "{drop}");

    let after = settle(falling, 900);
    assert_eq!(after.counts(), before.counts());
    assert_eq!(hanging(&after), []);
    for along in [20..40, 40..68, 148..164] {
        assert!(
            shape_of(&after, along.clone()) == (2, shape_of(&before, along.clone()).1),
            "{along:?}"
        );
    }
    assert_eq!(unbroken(&after, "glass", 0..200), [], "glass shatters");
    assert!(bounds(&after.places("glass")).1.y < 8, "and heaps like a powder");
    let (low, size) = bounds(&after.places("stone"));
    assert!(low.x >= 80 && low.y == 2, "the slab goes over the ledge: {low} {size}");
    assert!(bounds(&unbroken(&after, "wood", 110..146)).0.y < 8, "the stick snaps");
    assert!(shape_of(&after, 168..200) == shape_of(&before, 168..200), "the table stands");
    assert_eq!(
        bounds(&after.places("sand")),
        (UVec3::new(151, 3, 15), UVec3::splat(10)),
        "the crate keeps its sand"
    );
}

#[test]
fn a_pole_that_lands_on_end_goes_over_to_a_side_that_the_seed_picks() {
    let sides = (0..6).map(|seed| {
        let mut world = empty([64, 40, 64]);
        world.state.seed = seed;
        world.fill("wood", cuboid([31, 5, 31], [33, 31, 33]));
        let (low, size) = bounds(&unbroken(&settle(world, 400), "wood", 0..64));
        assert!(size.y == 2 && size.max_element() == 26, "{size}");
        (size.x > size.z, low.min_element(), low.x.min(low.z) < 16)
    });
    assert!(sides.collect::<std::collections::BTreeSet<_>>().len() > 1);
}

#[test]
fn contact_that_is_made_by_moving_is_no_join() {
    // Both blocks end beside the wall and on a prop, but only one was built there.
    let mut world = empty([48, 40, 32]);
    world.fill("wall", cuboid([0; 3], [48, 20, 8])).fill("stone", cuboid([0, 0, 8], [48, 10, 20]));
    world
        .fill("wood", cuboid([4, 10, 8], [12, 16, 14]))
        .fill("wood", cuboid([28, 24, 8], [36, 30, 14]));
    let landed = settle(world, 200);
    assert_eq!(bounds(&unbroken(&landed, "wood", 20..48)).0.y, 10);
    let mut sandbox = start(landed);
    cut(&mut sandbox, cuboid([0, 0, 8], [48, 10, 20]));
    assert!(sandbox.step_until_rest(200).unwrap());
    let world = sandbox.world().unwrap();
    assert_eq!([0..20, 20..48].map(|along| bounds(&unbroken(&world, "wood", along)).0.y), [10, 0]);
}

#[test]
fn sleep_saves_undo_and_layout_change_nothing_in_mid_fall() {
    let mut world = yard();
    world.fill("water", cuboid([0, 2, 0], [40, 9, 20]));
    let expected = run(world.clone(), 90).hash().unwrap();

    let options = GridOptions { order: [1, 2, 0], ..GridOptions::default() };
    let mut sandbox = Sandbox::laid_out(gpu(), world.clone(), options).unwrap();
    sandbox.allow_sleep(false);
    sandbox.step(90).unwrap();
    assert_eq!(sandbox.stats().unwrap().hash, expected, "awake, and laid out otherwise");

    let mut sandbox = start(run(run(world, 13), 30));
    let checkpoint = sandbox.checkpoint().unwrap();
    cut(&mut sandbox, ball([86, 26, 24], 9.0));
    sandbox.step(70).unwrap();
    sandbox.return_to(&checkpoint).unwrap();
    sandbox.step(47).unwrap();
    assert_eq!(sandbox.stats().unwrap().hash, expected, "saved and undone");
}

#[test]
#[ignore = "slow"]
fn nor_do_they_in_a_forest_whose_surveys_are_put_off() {
    let world = World::open("wildfire", &OpenOptions::default()).unwrap();
    let mut awake = start(world.clone());
    awake.allow_sleep(false);
    awake.step(140).unwrap();
    assert_eq!(run(run(world, 91), 49).hash().unwrap(), awake.stats().unwrap().hash);
}

#[test]
fn a_forecast_shows_what_will_fall_and_changes_nothing() {
    let mut world = empty([64, 40, 32]);
    let loose = cuboid([30, 20, 4], [40, 26, 9]);
    world.fill("wood", cuboid([4, 0, 4], [10, 30, 10])).fill("stone", loose);
    world
        .fill("wall", cuboid([50, 20, 4], [54, 22, 9]))
        .fill("wood", cuboid([54, 20, 4], [60, 22, 9]));
    let mut sandbox = start(world.clone());
    let mut commands = gpu().commands("test");
    let forecast = sandbox.forecaster().unwrap().unwrap().ask(&mut commands);
    commands.submit().unwrap();
    assert_eq!(forecast.take().unwrap(), [loose]);
    sandbox.step(20).unwrap();
    assert_eq!(sandbox.stats().unwrap().hash, run(world, 20).hash().unwrap());
}

#[test]
fn the_cut_tree_falls_and_the_burnt_one_leaves_nothing_in_the_air() {
    let mut sandbox = start(toy("trees"));
    sandbox.step(180).unwrap();
    let top = |world: &World, along| unbroken(world, "wood", along).iter().map(|cell| cell.y).max();
    assert!(top(&sandbox.world().unwrap(), 0..70).unwrap() < 22);
    sandbox.step(420).unwrap();
    let world = sandbox.world().unwrap();
    // What is in the air now is on its way down, or there would be some of it up in the crown.
    assert!(hanging(&world).iter().all(|cell| cell.y < 30));
    assert!(unbroken(&world, "leaves", 80..128).iter().all(|cell| cell.y < 30));
}

#[test]
fn the_bridge_falls_when_its_ends_have_burnt() {
    let mut sandbox = start(toy("bridge"));
    let has_fallen = (0..40).any(|_| {
        sandbox.step(40).unwrap();
        unbroken(&sandbox.world().unwrap(), "wood", 50..78).iter().filter(|cell| cell.y < 8).count()
            > 200
    });
    assert!(has_fallen);
}

#[test]
#[ignore = "slow"]
fn the_keg_brings_the_tower_of_siege_down() {
    let world = World::open("siege", &OpenOptions::default()).unwrap();
    let (height, stone) = (bounds(&world.places("stone")).1.y, world.count("stone"));
    let world = run(world, 600);
    assert!(bounds(&world.places("stone")).1.y < height * 2 / 3);
    assert_eq!(world.count("stone"), stone);
}

#[test]
fn the_undermined_boulder_drops() {
    let before = toy("undermined");
    let after = run(before.clone(), 900);
    assert!(
        bounds(&unbroken(&after, "stone", 0..96)).0.y + 10 < bounds(&before.places("stone")).0.y
    );
    assert_eq!(after.count("stone"), before.count("stone"));
}

#[test]
fn a_sealed_keg_keeps_its_water_as_it_goes_over() {
    let world = settle(toy("keg"), 600);
    let wood = world.places("wood");
    assert!(bounds(&wood).1.y < 28, "it still stands");
    let in_column = |cell: UVec3| wood.iter().filter(move |it| it.with_y(cell.y) == cell);
    let is_shut_in =
        |cell| in_column(cell).any(|it| it.y < cell.y) && in_column(cell).any(|it| it.y > cell.y);
    assert_eq!(count_in(&world, "water", is_shut_in), toy("keg").count("water") as f64);
}

/// The comb's rows have as many runs as can be, so a walk up it takes the most turns of loops.
#[test]
fn a_comb_and_a_tube_of_sand_fall_whole_however_tall_they_are() {
    let built = |foot: i32| {
        let (mut world, top) = (empty([32, 2720, 8]), foot + 2700);
        world.fill("wood", cuboid([0, foot, 1], [32, top, 2]));
        for x in (0..32).step_by(2) {
            world.fill("leaves", cuboid([x, foot + x, 2], [x + 1, top - 80 * x, 3]));
        }
        world.fill("wood", cuboid([4, foot, 4], [8, top, 7]));
        world.fill("sand", cuboid([5, foot + 1, 5], [7, top - 1, 6]));
        world
    };
    let fallen = run(built(20), 12);
    let foot = bounds(&fallen.places("wood")).0.y as i32;
    let expected = built(foot);
    assert!(foot < 18, "{foot}");
    for material in ["wood", "leaves", "sand"] {
        assert!(fallen.places(material) == expected.places(material), "{material}");
    }
}

#[test]
fn a_beam_goes_over_however_long_it_is() {
    let mut world = empty([1408, 16, 4]);
    world.fill("wall", cuboid([0; 3], [8, 8, 4])).fill("wood", cuboid([4, 9, 1], [1404, 12, 3]));
    let world = settle(world, 200);
    let tip = unbroken(&world, "wood", 1300..1408);
    assert!(bounds(&tip).0.y <= 1 && world.count("wood") == 1400 * 6, "{:?}", bounds(&tip));
}
