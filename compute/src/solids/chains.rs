//! Takes on the walks that were too long for one thread. Two lists hold them by turns.

use glam::{IVec3, UVec2};

use super::records::{FRONTS, LONGEST_LINE, pass};
use crate::gpu::{ListShape, Output, Work};
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, PassContext, Task, WorkList, wgsl, wgsl_struct};

wgsl_struct! {
    /// How far a thread has got. It began by moving a strip to `head`, and `source` is the next to move.
    pub struct Walk {
        source: IVec3,
        id: u32,
        head: IVec3,
        /// Past a strip with none of the body, the chains that begin are another thread's.
        takes_heads: u32,
        /// Of the cells ahead of `source`, those that leave, and those of them that are cargo.
        leaving: u32,
        cargo: u32,
        /// Those that are the body's own, and those that tow.
        ahead: UVec2,
    }
}

pub(super) const WALKS: ListShape = ListShape { name: "long_walks", ..FRONTS };
const OTHER_WALKS: ListShape = ListShape { name: "longer_walks", ..FRONTS };

pub(super) const MODULE: Module = wgsl!("chains.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
    out.list_reader::<Walk>(WALKS).list_writer::<Walk>(WALKS);
    out.constant("LONGEST_LINE", LONGEST_LINE);
});

const FORTH: Pass = Pass {
    aliases: &[(WALKS.name, OTHER_WALKS.name)],
    ..pass(&MODULE, "resume_chains", Work::List(WALKS))
};
const BACK: Pass = pass(&MODULE, "resume_chains", Work::List(OTHER_WALKS));

pub(super) const RESUME: Task = Task::If(
    |context| rounds(context) > 0,
    &[Task::Repeat(
        rounds,
        &[
            Task::Clear(OTHER_WALKS.name),
            Task::Run(&FORTH),
            Task::Clear(WALKS.name),
            Task::Run(&BACK),
        ],
    )],
);

/// Enough for a walk through the whole world.
fn rounds(context: &PassContext) -> u32 {
    (context.grid.size().max_element() / LONGEST_LINE).div_ceil(2)
}

/// No two walks share a cell, which bounds the long ones.
pub(super) fn outputs(context: &PassContext) -> Vec<Output> {
    let cells = context.grid.size().as_u64vec3().element_product();
    let walks = if rounds(context) == 0 { 1 } else { cells / u64::from(LONGEST_LINE) };
    let list = |shape| Output::List(WorkList::new::<Walk>(&context.gpu, shape, walks as usize));
    vec![list(WALKS), list(OTHER_WALKS)]
}
