//! The memory that the system sees a history take. It has a process to itself, to be measured in.

#![cfg(target_os = "linux")]

mod common;

use anyhow::{Context, Result};
use common::{WorldExt, cuboid, empty, start};
use zandbak::internal::sandbox::timeline::Timeline;
use zandbak::{Action, Edit};

const BUDGET_BYTES: usize = 64 << 20;

fn resident_bytes() -> Result<usize> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line =
        status.lines().find_map(|line| line.strip_prefix("RssAnon:")).context("no RssAnon")?;
    Ok(line.trim_end_matches("kB").trim().parse::<usize>()? << 10)
}

#[test]
#[ignore = "slow: fills the history several times over"]
fn a_long_history_of_a_running_world_takes_little_more_than_its_budget() -> Result<()> {
    let mut world = empty([192, 192, 192]);
    world.sprinkle("sand", cuboid([0, 32, 0], [192, 192, 192]), 0.5);
    let mut sandbox = start(world);
    sandbox.step(4)?;
    let mut timeline = Timeline::new(&mut sandbox, BUDGET_BYTES)?;
    sandbox.checkpoint()?.world()?;
    let before = resident_bytes()?;
    for edit in 0..150 {
        let rain = Edit { density: 0.5, ..Edit::fill(cuboid([0; 3], [192; 3]), edit % 2 * 2) };
        timeline.act(&mut sandbox, Action::Paint(rain), false)?;
        let checkpoint = timeline.keep(&mut sandbox)?;
        // Edits may come faster than they are compressed, but not for long.
        if edit % 3 == 0 {
            checkpoint.world()?;
        }
        timeline.step(&mut sandbox, 2)?;
    }
    let grown = resident_bytes()?.saturating_sub(before);
    assert!(timeline.bytes_held() > BUDGET_BYTES * 3 / 4, "the history never filled up");
    assert!(grown < BUDGET_BYTES * 5 / 4, "it grew by {} MiB", grown >> 20);
    Ok(())
}
