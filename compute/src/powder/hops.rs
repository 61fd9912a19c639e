//! The hops of one tick. A column gives grains to at most one other, and takes them from at most one.

use crate::gpu::{ListShape, Output, Share};
use crate::{Module, PassContext, WorkList, wgsl};

pub(super) const MODULE: Module = wgsl!("hops.wgsl");

/// For the passes that propose hops.
pub(super) const PROPOSE: Module = wgsl!("propose.wgsl").with(|_, out| {
    out.list_writer::<u32>(GIVERS);
});

/// The columns that have a hop, each as its `x` and then its `z`.
pub(super) const GIVERS: ListShape = ListShape { name: "hop_givers", share: Share::Thread };

pub(super) fn outputs(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    let columns = grid.column_count();
    vec![
        Output::List(WorkList::new::<u32>(gpu, GIVERS, columns)),
        // The hop pass leaves every proposal and claim at zero.
        Output::Kept("hops", gpu.storage::<u32>("hops", 3 * columns)),
    ]
}
