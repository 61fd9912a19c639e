//! More runs and bodies than a world starts with room for. This one starts with room for 8,192 and 255.

use super::*;

const SIZE: [u32; 3] = [64, 32, 32];

/// Plates a cell apart, under a lid: one body of over 16,000 runs.
fn grille() -> Vec<Shape> {
    let plates = (0..32).map(|at| cuboid([2 * at, 3, 0], [2 * at + 1, 19, 32]));
    plates.chain([cuboid([0, 19, 0], [64, 20, 32])]).collect()
}

/// Cubes of eight cells, a cell apart.
fn dice(count: i32) -> impl Iterator<Item = Shape> {
    (0..count).map(|at| {
        let low = IVec3::new(at % 21, 1 + at / 210, at / 21 % 10) * 3;
        cuboid(low.into(), (low + 2).into())
    })
}

fn built(shapes: impl IntoIterator<Item = Shape>) -> World {
    let mut world = empty(SIZE);
    shapes.into_iter().for_each(|shape| _ = world.fill("wood", shape));
    world
}

fn extent(world: &World) -> (u32, u32, usize) {
    let cells = unbroken(world, "wood", 0..64);
    (bounds(&cells).0.y, bounds(&cells).1.y, cells.len())
}

#[test]
fn a_body_of_any_number_of_runs_falls_at_once_and_whole() {
    let world = built(grille());
    let (_, height, cells) = extent(&world);
    let mut stamped = start(built([cuboid([0; 3], [1; 3])]));
    stamped.step(9).unwrap();
    cut(&mut stamped, ball([0; 3], 2.0));
    stamped.stamp(&world.cells, IVec3::ZERO, zandbak::Over::Anything).unwrap();
    for mut sandbox in [start(world), stamped] {
        sandbox.step(8).unwrap();
        assert!(extent(&sandbox.world().unwrap()).0 < 3);
        assert!(sandbox.step_until_rest(100).unwrap());
        assert_eq!(extent(&sandbox.world().unwrap()), (0, height, cells));
    }
}

#[test]
fn room_grows_on_the_same_tick_whatever_is_saved_undone_or_asleep() {
    let mut sandbox = start(built([cuboid([63, 0, 0], [64, 1, 1])]));
    sandbox.step(3).unwrap();
    // No one of these edits is large enough to have the runs counted.
    for shape in grille() {
        sandbox.edit(&Edit::fill(shape, sandbox.materials().find("wood").unwrap().id)).unwrap();
    }
    let (world, checkpoint) = (sandbox.world().unwrap(), sandbox.checkpoint().unwrap());
    sandbox.step(137).unwrap();
    let in_mid_fall = sandbox.world().unwrap();
    assert_eq!(unbroken(&in_mid_fall, "wood", 0..1).iter().map(|cell| cell.y).min(), Some(2));
    let expected = in_mid_fall.hash().unwrap();

    assert_eq!(run(run(run(world, 50), 84), 3).hash().unwrap(), expected, "saved");
    sandbox.return_to(&checkpoint).unwrap();
    sandbox.allow_sleep(false);
    (0..137).for_each(|_| sandbox.step(1).unwrap());
    assert_eq!(sandbox.stats().unwrap().hash, expected, "undone, and awake");
}

#[test]
fn hundreds_of_bodies_all_fall_whole_and_a_shower_of_small_ones_is_rubble() {
    assert_eq!(extent(&settle(built(dice(420)), 400)), (0, 4, 420 * 8));
    let shower = settle(built(dice(630)), 400);
    assert_eq!((unbroken(&shower, "wood", 0..64), shower.count("wood")), (vec![], 630 * 8));
}

#[test]
fn a_slurry_of_small_bodies_does_not_hurry_a_large_survey() {
    // Whether there is a survey on tick 8, with so many cubes sinking.
    let is_surveyed = |count: i32| {
        let mut world = empty([128, 48, 64]);
        world.fill("water", cuboid([0; 3], [64, 40, 64]));
        world.fill("wall", cuboid([64, 0, 0], [65, 48, 64]));
        // Plates that stand on the floor, with over 50,000 runs.
        (33..64)
            .for_each(|at| _ = world.fill("stone", cuboid([2 * at, 0, 0], [2 * at + 1, 30, 64])));
        for at in 0..count {
            let low = IVec3::new(at % 12, 1 + at / 144, at / 12 % 12) * 5 + 1;
            world.fill("stone", cuboid(low.into(), (low + 4).into()));
        }
        // A speck, which crumbles at the first survey after the sand under it has been drained.
        world.fill("wall", cuboid([90, 38, 30], [93, 40, 33]));
        world.fill("sand", cuboid([91, 39, 31], [92, 40, 32]));
        world.fill("wood", cuboid([91, 40, 31], [92, 41, 32]));
        let drain = zandbak::Source::new(zandbak::Flow::Drain(None), ball([91, 39, 31], 0.0));
        world.state.sources.push(zandbak::Source { from: 2, ..drain });
        unbroken(&run(world, 12), "wood", 0..128).is_empty()
    };
    assert_eq!([is_surveyed(20), is_surveyed(576)], [true, false]);
}
