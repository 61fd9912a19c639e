//! Checkpoints, rewinding, undo and redo.

use std::collections::BTreeMap;

use crate::common::{WorldExt, ball, cuboid, empty, lively, start};
use glam::UVec3;
use zandbak::internal::beest::{BeestSpec, Linkage};
use zandbak::internal::sandbox::timeline::{DEFAULT_BUDGET_BYTES, KEY_TICKS, Timeline};
use zandbak::{Action, Blast, Edit, HeatEdit, Heating, Sandbox, World};
use zandbak_compute::random::hash;

type Outcome<T = ()> = anyhow::Result<T>;

fn hash_of(sandbox: &Sandbox) -> Outcome<String> {
    sandbox.world()?.hash()
}

fn with_timeline(world: World, budget_bytes: usize) -> Outcome<(Sandbox, Timeline)> {
    let mut sandbox = start(world);
    let timeline = Timeline::new(&mut sandbox, budget_bytes)?;
    Ok((sandbox, timeline))
}

fn blob(material: u8, center: [i32; 3]) -> Action {
    Action::Paint(Edit::fill(ball(center, 7.0), material))
}

fn windy_with_a_beest() -> Outcome<World> {
    let mut world = lively();
    world.state.wind.velocity.x = 6.0;
    let spec = BeestSpec { scale: 0.4, ..BeestSpec::at(25.0, 33.0) };
    world.add_beest(&spec, Linkage::load("jansen", "")?)?;
    Ok(world)
}

/// Plays in `rounds` of up to `most_ticks`, most with an edit, and gives the hash after each `every`.
fn play(
    (sandbox, timeline): (&mut Sandbox, &mut Timeline),
    [rounds, most_ticks, every]: [u32; 3],
) -> Outcome<BTreeMap<u64, String>> {
    let mut hashes = BTreeMap::new();
    for round in 1..=rounds {
        timeline.step(sandbox, (1 + hash(round) % most_ticks).into())?;
        if round % 3 > 0 {
            let place =
                UVec3::new(hash(!round), hash(round << 8), hash(round << 16)) % sandbox.size();
            timeline.act(sandbox, blob(2 + (round % 2) as u8, place.as_ivec3().into()), false)?;
        }
        if round % every == 0 {
            hashes.insert(sandbox.tick(), hash_of(sandbox)?);
        }
    }
    Ok(hashes)
}

#[test]
fn any_tick_has_the_hash_that_it_had_whatever_the_budget() -> Outcome {
    for budget in [DEFAULT_BUDGET_BYTES, 200_000] {
        let (mut sandbox, mut timeline) = with_timeline(windy_with_a_beest()?, budget)?;
        let mut hashes = Vec::from_iter(play((&mut sandbox, &mut timeline), [12, 50, 1])?);
        hashes.sort_by_key(|(tick, _)| hash(*tick as u32));
        let mut longest = 0;
        for (tick, expected) in &hashes {
            longest = longest.max(timeline.seek(&mut sandbox, *tick)?);
            timeline.arrive(&mut sandbox)?;
            assert_eq!((sandbox.tick(), &hash_of(&sandbox)?), (*tick, expected));
            assert!(timeline.bytes_held() <= budget);
        }
        assert_eq!(longest <= KEY_TICKS, budget == DEFAULT_BUDGET_BYTES, "{longest}");
    }
    Ok(())
}

#[test]
fn playing_on_repeats_the_edits_and_a_new_edit_starts_a_branch_that_undo_leaves() -> Outcome {
    let (mut sandbox, mut timeline) = with_timeline(lively(), DEFAULT_BUDGET_BYTES)?;
    let (end, expected) = play((&mut sandbox, &mut timeline), [5, 50, 5])?.pop_last().unwrap();
    timeline.seek(&mut sandbox, 3)?;
    while sandbox.tick() < end {
        let left = end - sandbox.tick();
        timeline.try_step(&mut sandbox, left)?;
        sandbox.gpu().wait()?;
    }
    assert_eq!(hash_of(&sandbox)?, expected);

    timeline.seek(&mut sandbox, 3)?;
    timeline.act(&mut sandbox, blob(1, [30, 30, 30]), false)?;
    assert_eq!(timeline.ticks(), 0..=3);
    timeline.step(&mut sandbox, end - 3)?;
    let branch = hash_of(&sandbox)?;
    assert_ne!(branch, expected);
    timeline.undo(&mut sandbox)?;
    assert_eq!((sandbox.tick(), timeline.ticks()), (3, 0..=end));
    timeline.seek(&mut sandbox, end)?;
    assert_eq!(hash_of(&sandbox)?, expected);
    timeline.redo(&mut sandbox)?;
    assert_eq!(hash_of(&sandbox)?, branch);

    let (first, edits, last) = timeline.excerpt(&mut sandbox, 1..=70)?;
    let mut replayed = start(first.world()?);
    edits.replay(&mut replayed, 69)?;
    assert_eq!((hash_of(&replayed)?, replayed.tick()), (last.world()?.hash()?, 70));
    assert_eq!(hash_of(&sandbox)?, branch);
    Ok(())
}

#[test]
fn undo_after_300_ticks_gives_back_the_hash_and_the_same_future() -> Outcome {
    let (mut sandbox, mut timeline) = with_timeline(windy_with_a_beest()?, DEFAULT_BUDGET_BYTES)?;
    timeline.step(&mut sandbox, 21)?;
    let (before, mut untouched) = (hash_of(&sandbox)?, start(sandbox.world()?));

    timeline.act(&mut sandbox, blob(2, [32, 50, 32]), false)?;
    timeline.step(&mut sandbox, 300)?;
    let after = hash_of(&sandbox)?;
    assert!(timeline.undo(&mut sandbox)?);
    assert_eq!((hash_of(&sandbox)?, sandbox.tick()), (before, 21));
    assert!(!timeline.undo(&mut sandbox)?);

    timeline.step(&mut sandbox, 40)?;
    untouched.step(40)?;
    assert_eq!(hash_of(&sandbox)?, hash_of(&untouched)?);
    assert!(timeline.redo(&mut sandbox)?);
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
    // Unpacking them waits until they have been compressed.
    assert_eq!(after.world()?.cells, sandbox.cells()?);
    assert_ne!(before.world()?.cells, sandbox.cells()?);
    // One chunk of the 128, and the table.
    let held = before.bytes_beyond(Some(&after));
    assert!(held < 34 << 10, "{held}");
    Ok(())
}

#[test]
fn with_no_budget_every_edit_is_still_undone_and_only_the_last_world_is_kept() -> Outcome {
    let (mut sandbox, mut timeline) = with_timeline(empty([9; 3]), 0)?;
    for side in [20, 40] {
        timeline.replace(&mut sandbox, start(empty([side; 3])))?;
        // Unpacking waits for the compression, which settles what each world costs.
        sandbox.checkpoint()?.world()?;
    }
    let mut hashes = Vec::new();
    for at in 0..4 {
        hashes.push(hash_of(&sandbox)?);
        timeline.act(&mut sandbox, blob(2, [8 * at, 30, 16]), false)?;
        timeline.step(&mut sandbox, 9)?;
    }
    while let Some(expected) = hashes.pop() {
        assert!(timeline.undo(&mut sandbox)?);
        assert_eq!(hash_of(&sandbox)?, expected);
    }
    timeline.replace(&mut sandbox, start(empty([50; 3])))?;
    assert!(timeline.undo(&mut sandbox)? && !timeline.undo(&mut sandbox)?);
    assert_eq!(sandbox.size(), UVec3::splat(40));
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
fn a_checkpoint_has_every_word_of_the_fields_however_few_are_in_use() -> Outcome {
    let mut world = lively();
    // Heat's first word, its last, and some between.
    let specks = [[0, 0, 0], [96, 69, 65], [45, 41, 63]].map(|at| ball(at, 0.0));
    specks.iter().for_each(|&speck| _ = world.fill("stone", speck));
    let mut sandbox = start(world);
    for shape in specks {
        sandbox.heat(&HeatEdit { shape, sweep: [0; 3].into(), heating: Heating::To(400.0) })?;
        assert_eq!(sandbox.checkpoint()?.world()?.fields, sandbox.world()?.fields);
    }
    assert_eq!(sandbox.checkpoint()?.world()?.temperatures().at([96, 69, 65].into()), 400.0);
    sandbox.step(20)?;
    assert_eq!(sandbox.checkpoint()?.world()?.fields, sandbox.world()?.fields);
    Ok(())
}

#[test]
fn a_tick_that_is_gone_back_to_has_what_was_built_in_it_but_not_yet_its_blast() -> Outcome {
    let (mut sandbox, mut timeline) = with_timeline(lively(), DEFAULT_BUDGET_BYTES)?;
    let mut befores = Vec::new();
    for (x, ticks) in [(20, 7), (50, KEY_TICKS - 7), (80, 3), (35, 0)] {
        timeline.act(&mut sandbox, blob(2, [x, 8, 50]), false)?;
        befores.push((sandbox.tick(), hash_of(&sandbox)?));
        let blast = Blast { at: [x, 8, 50].into(), radius: 9.0 };
        timeline.act(&mut sandbox, Action::Blast(blast), false)?;
        timeline.step(&mut sandbox, ticks)?;
    }
    let (end, last) = (befores.pop().unwrap().0, hash_of(&sandbox)?);
    for (tick, before) in befores {
        timeline.seek(&mut sandbox, tick)?;
        assert_eq!(hash_of(&sandbox)?, before, "at tick {tick}");
        timeline.step(&mut sandbox, end - tick)?;
        assert_eq!(hash_of(&sandbox)?, last);
    }
    timeline.seek(&mut sandbox, 1)?;
    timeline.seek(&mut sandbox, end)?;
    timeline.arrive(&mut sandbox)?;
    assert_eq!(hash_of(&sandbox)?, last);
    Ok(())
}
