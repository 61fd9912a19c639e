//! The pool's bookkeeping: which meshes to count, which to hold, and where.
//!
//! A mesh stays where it is while it fits, and otherwise moves to the end. When the end is reached,
//! every mesh is written again from the start. If they cannot all fit, the largest are not held, and
//! are drawn as boxes. Which those are depends only on the cells, never on what came before.

use super::MESHES;
use super::merge::JOBS;
use super::survey::CANDIDATES;
use crate::gpu::{WgslStruct, Workshop, largest_buffer};
use crate::grid::READ_CELLS;
use crate::{
    Commands, Gpu, GpuError, Grid, Kernel, Part, Shader, WorkList, wgsl, wgsl_constants,
    wgsl_struct,
};

pub(super) const SHADER: Shader = Shader {
    label: "face pool",
    parts: &[
        READ_CELLS,
        MESHES,
        CANDIDATES,
        STATE,
        Part::Generated(|| JOBS.map(|jobs| jobs.writer::<u32>()).concat()),
        wgsl_constants!(
            GROUP_SIZE: u32 = super::GROUP_SIZE,
            SIZE_CLASSES: u32 = SIZE_CLASSES as u32,
            BLOCK_QUADS: u32 = BLOCK_QUADS,
        ),
        wgsl!("pool.wgsl"),
    ],
};

pub(super) const STATE: Part = Part::Struct(PoolState::layout);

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
    let usual = (chunks << 16).min(4 << 20).max(chunks << 11);
    let most = largest_buffer(&gpu.device.limits()).min(u32::MAX.into()) / size_of::<u32>() as u64;
    wanted.map_or(usual, u64::from).min(most) as u32
}

pub(super) struct Pool {
    demand: crate::Buffer,
    enlist: Kernel,
    total: Kernel,
    plan: Kernel,
    place: Kernel,
    chunk_count: usize,
}

impl Pool {
    pub fn new(shop: &Workshop, jobs: &[WorkList; 2]) -> Result<Self, GpuError> {
        let demand = shop.gpu.storage::<u32>("face pool demand", SIZE_CLASSES + 1);
        let used = shop.gpu.storage::<u32>("face pool blocks used", 1);
        let own = [
            ("demand", demand.binding()),
            ("used", used.binding()),
            jobs[0].binding(),
            jobs[1].binding(),
        ];
        let kernel = |entry| shop.kernel(&SHADER, entry, &own);
        Ok(Self {
            enlist: kernel("list_meshes")?,
            total: kernel("total_meshes")?,
            plan: kernel("plan_face_pool")?,
            place: kernel("place_meshes")?,
            chunk_count: shop.grid.chunk_count(),
            demand,
        })
    }

    /// Lists the changed meshes that may have faces, to be counted.
    pub fn list(&self, commands: &mut Commands) {
        self.enlist.dispatch(commands, super::groups(self.chunk_count));
    }

    /// Finds room for what was counted, and lists the meshes to be written.
    pub fn place(&self, commands: &mut Commands) {
        let meshes = super::groups(2 * self.chunk_count);
        commands.encoder.clear_buffer(&self.demand, 0, None);
        self.total.dispatch(commands, meshes);
        self.plan.dispatch(commands, [1; 3]);
        self.place.dispatch(commands, meshes);
    }
}
