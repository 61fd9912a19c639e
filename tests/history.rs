//! Checkpoints, undo and redo.

mod common;

use common::{WorldExt, ball, cuboid, empty, lively, start};
use glam::UVec3;
use zandbak::internal::beest::{BeestSpec, Linkage};
use zandbak::internal::sandbox::history::History;
use zandbak::{Edit, Sandbox};

type Outcome<T = ()> = anyhow::Result<T>;

fn hash_of(sandbox: &Sandbox) -> Outcome<String> {
    sandbox.world()?.hash()
}

fn drop_sand(sandbox: &mut Sandbox, history: &mut History, center: [i32; 3]) -> Outcome {
    history.record(sandbox.checkpoint()?, ());
    sandbox.edit(&Edit::fill(ball(center, 7.0), 2))
}

#[test]
fn undo_after_300_ticks_gives_back_the_hash_and_the_same_future() -> Outcome {
    let mut world = lively();
    world.state.wind.velocity.x = 6.0;
    let spec = BeestSpec { scale: 0.4, ..BeestSpec::at(25.0, 33.0) };
    world.add_beest(&spec, Linkage::load("jansen", "")?)?;
    let (mut sandbox, mut history) = (start(world), History::default());
    sandbox.step(21)?;
    let (before, mut untouched) = (hash_of(&sandbox)?, start(sandbox.world()?));

    drop_sand(&mut sandbox, &mut history, [32, 50, 32])?;
    sandbox.step(300)?;
    let after = hash_of(&sandbox)?;
    assert!(history.undo(&mut sandbox, &mut ())?);
    assert_eq!((hash_of(&sandbox)?, sandbox.tick()), (before, 21));
    assert!(!history.undo(&mut sandbox, &mut ())?);

    sandbox.step(40)?;
    untouched.step(40)?;
    assert_eq!(hash_of(&sandbox)?, hash_of(&untouched)?);
    assert!(history.redo(&mut sandbox, &mut ())?);
    assert_eq!(hash_of(&sandbox)?, after);
    Ok(())
}

#[test]
fn undo_wakes_a_world_that_had_come_to_rest() -> Outcome {
    let mut world = empty([40, 70, 40]);
    world.fill("sand", cuboid([28, 32, 28], [36, 36, 36]));
    let mut sandbox = start(world);
    let aloft = sandbox.checkpoint()?;
    assert!(sandbox.step_until_rest(500)?);
    let settled = hash_of(&sandbox)?;
    sandbox.return_to(&aloft)?;
    assert!(sandbox.step_until_rest(500)?);
    assert_eq!(hash_of(&sandbox)?, settled);
    Ok(())
}

#[test]
fn a_step_holds_only_the_chunks_that_changed() -> Outcome {
    let mut world = empty([256, 64, 256]);
    world.sprinkle("wall", cuboid([0, 0, 0], [256, 64, 256]), 0.5);
    let mut sandbox = start(world);
    let before = sandbox.checkpoint()?;
    sandbox.edit(&Edit::fill(ball([48, 16, 48], 3.0), 0))?;
    let after = sandbox.checkpoint()?;
    // One chunk of the 128, and the table.
    assert!(before.bytes_beyond(&after) < 34 << 10, "{}", before.bytes_beyond(&after));
    assert_eq!(after.world()?.cells, sandbox.cells()?);
    assert_ne!(before.world()?.cells, sandbox.cells()?);
    Ok(())
}

#[test]
fn the_oldest_steps_go_first_and_one_is_always_kept() -> Outcome {
    for (budget, kept) in [(0, 1..=1), (6_000, 2..=6), (1 << 30, 12..=12)] {
        let (mut sandbox, mut history) =
            (start(empty([400, 32, 32])), History::with_budget(budget));
        let mut hashes = Vec::new();
        for chunk in 0..12 {
            sandbox.edit(&Edit::fill(ball([16, 16, 16], 12.0), 1 + chunk as u8 % 2))?;
            hashes.push(hash_of(&sandbox)?);
            // Unpacking waits for the compression, which settles what each step costs.
            sandbox.checkpoint()?.world()?;
            drop_sand(&mut sandbox, &mut history, [32 * chunk + 16, 16, 16])?;
        }
        assert!(kept.contains(&history.steps().0), "{budget}: {:?}", history.steps());
        assert!(history.bytes_held() <= budget);
        history.undo(&mut sandbox, &mut ())?;
        assert_eq!(Some(hash_of(&sandbox)?), hashes.pop());
    }
    Ok(())
}

#[test]
fn a_sandbox_returns_to_a_world_of_another_size() -> Outcome {
    let mut first = start(lively());
    let (checkpoint, expected) = (first.checkpoint()?, hash_of(&first)?);
    let mut second = start(empty([5, 9, 3]));
    second.return_to(&checkpoint)?;
    assert_eq!(hash_of(&second)?, expected);
    second.step(3)?;
    second.return_to(&checkpoint)?;
    assert_eq!(hash_of(&second)?, expected);
    Ok(())
}

#[test]
fn a_box_of_a_checkpoint_is_that_box_of_the_world() -> Outcome {
    let world = lively();
    let checkpoint = start(world.clone()).checkpoint()?;
    let min = UVec3::new(33, 3, 19);
    let part = checkpoint.cells(min, UVec3::new(500, 45, 41))?;
    assert_eq!(part.size(), UVec3::new(64, 42, 22));
    assert!(part.iter().all(|(cell, code)| code == world.cells.get(min + cell)));
    assert!(checkpoint.cells(UVec3::splat(99), UVec3::splat(120)).is_err());
    Ok(())
}

#[test]
#[ignore = "slow: a world of 512³ cells"]
fn undo_in_a_large_world_holds_only_what_changed() -> Outcome {
    let mut world = empty([512; 3]);
    world.fill("sand", cuboid([0; 3], [512, 64, 512]));
    let (mut sandbox, mut history) = (start(world), History::default());
    sandbox.step_until_rest(100)?;
    let (before, whole) = (hash_of(&sandbox)?, sandbox.checkpoint()?);
    drop_sand(&mut sandbox, &mut history, [256, 200, 256])?;
    sandbox.step(300)?;
    history.undo(&mut sandbox, &mut ())?;
    assert_eq!(hash_of(&sandbox)?, before);
    history.redo(&mut sandbox, &mut ())?;
    // Two layers of chunks lie under the fall, which crosses five more. Four meet at its middle.
    let held = sandbox.checkpoint()?.bytes_beyond(&whole);
    assert!(held < (7 * 4 + 2) * (32 << 10), "{held}");
    Ok(())
}
