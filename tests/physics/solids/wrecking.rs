//! Random harm to random buildings.

use zandbak::{Blast, Over};

use super::*;

const SIZE: IVec3 = IVec3::new(56, 48, 56);
const EVENTS_A_TOWN: u32 = 50;

/// Builds a town of blocks, balls and slanting beams, harms it, and lets it come to rest.
fn wreck(seed: u32) {
    let below = &draws(seed);
    let mut world = empty(SIZE.as_uvec3().into());
    world.state.seed = seed.into();
    world
        .fill("sand", cuboid([0; 3], [SIZE.x / 2, 4, SIZE.z]))
        .fill("wall", cuboid([40, 0, 40], [44, 36, 44]));
    for _ in 0..40 {
        let material = ["wood", "wood", "stone", "glass", "leaves"][below(5) as usize];
        let (at, reach) = (SIZE.map(below) - IVec3::Y * 8, IVec3::splat(30).map(below));
        let edit = |shape| Edit::fill(shape, world.id(material));
        let edit = match below(3) {
            0 => edit(cuboid(at.with_y(0).into(), (at + reach / 4 + 1).into())),
            1 => edit(ball(at.into(), f64::from(2 + reach.x / 6))),
            _ => Edit { sweep: reach * 2 - 30, ..edit(ball(at.into(), 1.6)) },
        };
        world.paint(&edit, 0);
    }

    // Every other town is only cut and blasted, and must lose nothing else.
    let (burns, fire) = (seed % 2 == 1, world.id("fire"));
    let solids = |sandbox: &Sandbox| {
        let world = sandbox.world().unwrap();
        let kept = if burns {
            &["stone", "glass"][..]
        } else {
            &["stone", "glass", "wood", "leaves", "sand"]
        };
        kept.iter().map(|material| world.count(material)).collect::<Vec<_>>()
    };
    let mut sandbox = start(world);
    let mut left = solids(&sandbox);
    for _ in 0..EVENTS_A_TOWN {
        let (at, radius) = (SIZE.with_y(32).map(below), f64::from(2 + below(6)));
        match below(4) {
            0 => sandbox.blast(&Blast { at, radius: radius + 2.0 }).unwrap(),
            1 if burns => sandbox
                .edit(&Edit { over: Over::Gas, ..Edit::fill(ball(at.into(), radius), fire) })
                .unwrap(),
            _ => {
                assert_eq!(solids(&sandbox), left, "seed {seed}");
                cut(&mut sandbox, ball(at.into(), radius));
                left = solids(&sandbox);
            }
        }
        sandbox.step(below(10) as u64).unwrap();
    }
    // What has burnt stays awake for minutes as it cools, with no cell changing.
    let has_come_to_rest = (0..100).any(|_| {
        let cells = sandbox.cells().unwrap();
        sandbox.step_until_rest(120).unwrap() || (burns && sandbox.cells().unwrap() == cells)
    });
    assert!(has_come_to_rest, "seed {seed}");
    assert_eq!(solids(&sandbox), left, "seed {seed}");
    assert_eq!(hanging(&sandbox.world().unwrap()), [], "seed {seed}");
}

#[test]
fn nothing_hangs_or_is_lost_after_a_hundred_cuts_burns_and_blasts() {
    (0..100 / EVENTS_A_TOWN).for_each(wreck);
}

#[test]
#[ignore = "slow"]
fn nothing_hangs_or_is_lost_after_a_thousand() {
    (0..1_000 / EVENTS_A_TOWN).for_each(|town| wreck(town + 2));
}
