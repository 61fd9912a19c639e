//! Reads the dirty bits, and lists the chunks with loose powder that have yet to try this tick's hops
//! since anything within their reach changed.

use glam::IVec4;

use crate::gpu::{ListShape, Output, Share, Work};
use crate::{Module, Pass, PassContext, wgsl};

pub(super) const PASS: Pass = Pass {
    outputs,
    ..Pass::new(&MODULE, Work::Groups(|context| context.groups_for_chunks(1, GROUP_SIZE)))
};

pub(super) const MODULE: Module = wgsl!("wake_slopes.wgsl").with(|_, out| {
    out.list_writer::<IVec4>(CHUNKS).constant("GROUP_SIZE", GROUP_SIZE);
});

const GROUP_SIZE: u32 = 64;

/// Each with a fourth word, which is 1 if its hops may meet a barrier.
pub(super) const CHUNKS: ListShape = ListShape { name: "sloping_chunks", share: Share::Groups(1) };

fn outputs(context: &PassContext) -> Vec<Output> {
    let untried = context.gpu.storage::<u32>("untried hops", context.grid.chunk_count());
    vec![context.chunk_list::<IVec4>(CHUNKS), Output::Kept("untried_hops", untried)]
}
