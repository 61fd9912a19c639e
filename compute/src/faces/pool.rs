//! The pool's bookkeeping: which meshes to count, which to hold, and where.
//!
//! A mesh stays where it is while it fits, and otherwise moves to the end. When the end is reached,
//! every mesh is written again from the start. If they cannot all fit, the largest are not held, and
//! are drawn as boxes. Which those are depends only on the cells, never on what came before.

use super::merge::{CLEAR_TO_COUNT, CLEAR_TO_WRITE, SOLID_TO_COUNT, SOLID_TO_WRITE};
use super::{FOR_EACH_CHUNK, GROUP_SIZE};
use crate::gpu::{Output, Work, largest_buffer};
use crate::{Gpu, Grid, Module, Pass, PassContext, wgsl, wgsl_struct};

/// Lists the changed meshes that may have faces, to be counted.
pub(super) const LIST: Pass = Pass { entry: "list_meshes", ..Pass::new(&MODULE, FOR_EACH_CHUNK) };
/// Sums each mesh's counts, and the room that all of them need.
pub(super) const TOTAL: Pass = Pass { entry: "total_meshes", outputs, ..FOR_EACH_MESH };
/// Decides which sizes of mesh are held, and whether to start again.
pub(super) const PLAN: Pass =
    Pass { entry: "plan_face_pool", ..Pass::new(&MODULE, Work::ONE_GROUP) };
/// Finds room for what was counted, and lists the meshes to be written.
pub(super) const PLACE: Pass = Pass { entry: "place_meshes", ..FOR_EACH_MESH };

const FOR_EACH_MESH: Pass =
    Pass::new(&MODULE, Work::Groups(|context| context.groups_for_chunks(2, GROUP_SIZE)));

pub(super) const MODULE: Module = wgsl!("pool.wgsl").with(|_, out| {
    for list in [SOLID_TO_COUNT, CLEAR_TO_COUNT, SOLID_TO_WRITE, CLEAR_TO_WRITE] {
        out.list_writer::<u32>(list);
    }
    out.constant("GROUP_SIZE", GROUP_SIZE)
        .constant("SIZE_CLASSES", SIZE_CLASSES as u32)
        .constant("BLOCK_QUADS", BLOCK_QUADS);
});

/// Room is given in blocks of this many quads.
const BLOCK_QUADS: u32 = 16;
/// Meshes are classed by the highest bit of their number of blocks.
const SIZE_CLASSES: usize = 16;

wgsl_struct! {
    pub(super) struct PoolState {
        // In blocks.
        capacity: u32,
        // Meshes of a lower size class than this are held.
        held_classes: u32,
        // Whether this update writes every mesh again.
        is_repacking: u32,
        // 0 until the first update.
        is_current: u32,
        // All ones, or 0 to leave every face a quad of its own.
        joins: u32,
    }
}

impl PoolState {
    pub fn new(capacity_quads: u32, merges: bool) -> Self {
        let joins = if merges { u32::MAX } else { 0 };
        Self { capacity: capacity_quads / BLOCK_QUADS, joins, ..bytemuck::Zeroable::zeroed() }
    }
}

/// The quads that a world's pool has room for: all that a small world is likely to have, and for
/// a large one a few times what rough ground needs.
pub(super) fn capacity_quads(gpu: &Gpu, grid: &Grid, wanted: Option<u32>) -> u32 {
    let chunks = grid.chunk_count() as u64;
    let usual = (chunks << 16).min(4 << 20).max(chunks << 10);
    let most = largest_buffer(&gpu.device.limits()).min(u32::MAX.into()) / size_of::<u32>() as u64;
    wanted.map_or(usual, u64::from).min(most) as u32
}

fn outputs(PassContext { gpu, .. }: &PassContext) -> Vec<Output> {
    vec![
        Output::Scratch("demand", gpu.storage::<u32>("face pool demand", SIZE_CLASSES + 1)),
        Output::Kept("used", gpu.storage::<u32>("face pool blocks used", 1)),
    ]
}
