//! Moves the bodies, and breaks those that have landed hard.

use super::records::{FRONTS, LONGEST_LINE, pass};
use crate::gpu::{ListShape, Output, Work};
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, PassContext, WorkList, wgsl};

/// It only counts the walks that a thread did not finish. They are kept beside it, where they can be taken on.
pub(super) const LONG_WALKS: ListShape = ListShape { name: "long_walks", ..FRONTS };

type Walk = [u32; 12];

pub(super) const MODULE: Module = wgsl!("shift.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
    out.list_reader::<u32>(FRONTS).list_writer::<u32>(LONG_WALKS);
    out.constant("LONGEST_LINE", LONGEST_LINE);
});

pub(super) const PASS: Pass = Pass { outputs, ..pass(&MODULE, "main", Work::List(FRONTS)) };
pub(super) const RESUME: Pass = pass(&MODULE, "resume_shift", Work::List(LONG_WALKS));

/// How many times a walk through the whole world must be resumed.
pub(super) fn resumptions(context: &PassContext) -> u32 {
    context.grid.size().max_element() / LONGEST_LINE
}

fn outputs(context: &PassContext) -> Vec<Output> {
    let cells = context.grid.size().as_u64vec3().element_product();
    let walks = if resumptions(context) == 0 { 1 } else { cells / u64::from(LONGEST_LINE) };
    vec![
        Output::List(WorkList::new::<u32>(&context.gpu, LONG_WALKS, 1)),
        Output::Kept("walks", context.gpu.storage::<Walk>("walks", walks as usize)),
    ]
}
