//! Reads the candidates and the cells around them, and lists the triggers that fire. It keeps a chunk
//! awake if one could have.

use super::filter_triggers::{CANDIDATES, Candidates};
use crate::gpu::{ListShape, Output, Share, Work};
use crate::{Module, Pass, PassContext, WorkList, wgsl, wgsl_struct};

pub(super) const PASS: Pass = Pass { outputs, ..Pass::new(&MODULE, Work::List(CANDIDATES)) };

pub(super) const MODULE: Module = wgsl!("pick_triggers.wgsl").with(|context, out| {
    // A world with no such rule may have no field to bind.
    let celsius = match context.rules_read_temperature() {
        true => "zandbak_compute::heat::field::temperature_at(cell, zandbak_compute::heat::field::air_temperature())",
        false => "0",
    };
    out.list_reader::<Candidates>(CANDIDATES)
        .list_writer::<Picks>(PICKS)
        .code(format!("fn celsius_at(cell: vec3i) -> i32 {{ return {celsius}; }}"));
});

pub(super) const PICKS: ListShape = ListShape { name: "trigger_picks", share: Share::Thread };

wgsl_struct! {
    /// The triggers that fire in a row.
    pub(super) struct Picks {
        /// The row's index.
        row: u32,
        /// For each cell, its entry's place in its list, from 1, or else 0: a word for each bit.
        planes: [u32; 4],
    }
}

fn outputs(PassContext { gpu, grid, triggers, .. }: &PassContext) -> Vec<Output> {
    vec![
        Output::Kept("triggers", gpu.storage_from("trigger table", &triggers.entries)),
        Output::List(WorkList::new::<Picks>(gpu, PICKS, grid.row_count())),
    ]
}
