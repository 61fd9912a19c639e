//! Reads the rows of awake chunks, and lists the cells in them that a trigger may fit.
//!
//! Finding those 32 cells at a time leaves the slow work to the few that need it.

use glam::IVec3;

use super::wake_triggers::{CHUNKS, GROUP_SIZE};
use crate::context::ROW;
use crate::gpu::{ListShape, Output, Share, Work};
use crate::materials::{CodeSet, Filter};
use crate::{Module, Pass, PassContext, WorkList, wgsl, wgsl_struct};

pub(super) const PASS: Pass = Pass {
    outputs: |PassContext { gpu, grid, .. }| {
        vec![Output::List(WorkList::new::<Candidates>(gpu, CANDIDATES, grid.row_count()))]
    },
    ..Pass::new(&MODULE, Work::List(CHUNKS))
};

pub(super) const MODULE: Module = wgsl!("filter_triggers.wgsl").with(|context, out| {
    let filters = &context.triggers.filters;
    let firsts = filters.iter().fold(CodeSet::default(), |all, filter| all | filter.firsts);
    out.list_reader::<IVec3>(CHUNKS)
        .list_writer::<Candidates>(CANDIDATES)
        .constant("GROUP_SIZE", GROUP_SIZE)
        .code(context.predicate_of("has_triggers", firsts))
        .code(filtered(filters, context));
});

pub(super) const CANDIDATES: ListShape =
    ListShape { name: "trigger_candidates", share: Share::Thread };

wgsl_struct! {
    /// The cells of a row that a trigger may fit.
    pub(super) struct Candidates {
        /// The row's index.
        row: u32,
        /// Those that may fire on this tick.
        due: u32,
        /// Those that may be a reason for their chunk not to sleep.
        waiting: u32,
    }
}

/// WGSL for `fn filtered(first: Row, second: Row, rolls: Tiers) -> Found`.
fn filtered(filters: &[Filter], context: &PassContext) -> String {
    let palette = context.grid.palette();
    let test = |&Filter { firsts, seconds, tier, period }: &Filter| {
        let first = palette.mask("first", firsts);
        let (kind, cells) = match seconds {
            Some(seconds) => ("paired", format!("{first} & {}", palette.mask("second", seconds))),
            None => ("alone", first),
        };
        let due = if period > 1 { format!("beat({period}u)") } else { format!("rolls[{tier}]") };
        format!(
            "    {{ let cells = {cells}; found.{kind} |= cells; found.due |= cells & {due}; }}\n"
        )
    };
    let tests: String = filters.iter().map(test).collect();
    format!(
        "fn filtered(first: {ROW}, second: {ROW}, rolls: Tiers) -> Found {{
    var found = Found();\n{tests}    return found;\n}}"
    )
}
