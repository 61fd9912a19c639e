//! The face pass: from the cells of changed chunks to merged quads in a pool, all on the GPU.
//!
//! A [`Mesh`] is the quads of one [`Layer`] of one chunk. Quads carry no colour, since shading
//! looks each cell up, so they merge across materials.

mod changed;
mod dump;
mod layer;
mod merge;
mod pool;
mod summarize;
mod transpose;

use glam::IVec3;

pub use dump::{DumpError, MOST_DUMPED_QUADS};
pub use layer::Layer;
use pool::PoolState;

use crate::gpu::{Readback, Work};
use crate::{
    Buffer, Commands, Gpu, GpuError, Grid, Materials, Module, PassContext, Schedule, Task, wgsl,
    wgsl_struct,
};

/// From changed cells to quads.
const UPDATE: &[Task] = &[
    Task::Run(&changed::PASS),
    Task::Run(&summarize::PASS),
    Task::Run(&pool::LIST),
    Task::Run(&transpose::PASS),
    Task::Run(&merge::COUNT_SOLID),
    Task::Run(&merge::COUNT_CLEAR),
    Task::Run(&pool::TOTAL),
    Task::Run(&pool::PLAN),
    Task::Run(&pool::PLACE),
    Task::Run(&merge::WRITE_SOLID),
    Task::Run(&merge::WRITE_CLEAR),
];

pub(crate) const MODULES: &[Module] = &[
    wgsl!("clear.wgsl"),
    wgsl!("runs.wgsl"),
    wgsl!("sides.wgsl"),
    wgsl!("slice.wgsl"),
    wgsl!("solid.wgsl"),
    wgsl!("square.wgsl"),
    MESH,
    changed::MODULE,
    layer::MODULE,
    merge::FOR_CLEAR,
    merge::FOR_SOLID,
    pool::MODULE,
    summarize::CANDIDATES,
    summarize::MASKS,
    summarize::MODULE,
    transpose::MODULE,
];

const MESH: Module = wgsl!("mesh.wgsl").with(|_, out| {
    out.structure::<Mesh>()
        .structure::<PoolState>()
        .constant("SOLID", Layer::Solid as u32)
        .constant("CLEAR", Layer::Clear as u32)
        .constant("HAS_CELLS", 1_u32)
        .constant("IS_STALE", 2_u32);
});

const GROUP_SIZE: u32 = 64;
const FOR_EACH_CHUNK: Work<PassContext> =
    Work::Groups(|context| context.groups_for_chunks(1, GROUP_SIZE));

wgsl_struct! {
    /// The arguments for drawing one layer of one chunk, a side at a time.
    pub struct Mesh {
        /// The low corner of a box around the cells that have faces.
        pub low: IVec3,
        /// Where its quads begin in the pool.
        pub first: u32,
        /// The box's high corner.
        pub high: IVec3,
        /// How many quads fit there. With 0 it is not held, and is drawn as its box.
        pub room: u32,
        /// Where each side's quads begin, from `first`, and then their total.
        pub starts: [u32; 7],
        /// Bit 0 is set if the chunk has any cell of this layer.
        pub flags: u32,
    }
}

/// What a benchmark or a test may change about the face pass.
#[derive(Clone, Copy, Debug)]
pub struct FaceOptions {
    /// With `false`, every face is a quad of its own.
    pub merges: bool,
    /// The pool's size, in place of one that suits the world.
    pub pool_quads: Option<u32>,
}

impl Default for FaceOptions {
    fn default() -> Self {
        Self { merges: true, pool_quads: None }
    }
}

/// A grid's faces. Only one at a time can follow a grid, as [`crate::DirtyBit::Faces`].
pub struct Faces {
    /// The pool: a word for each quad.
    pub quads: Buffer,
    /// A [`Mesh`] for each chunk of the solid layer, and then for each of the clear one.
    pub meshes: Buffer,
    /// A bit for each cell, set where it is opaque: see `masks.wgsl`.
    pub masks: Buffer,
    /// For each chunk, how many updates there have been since it was remeshed.
    pub ages: Buffer,
    schedule: Schedule,
    changed: Buffer,
}

impl Faces {
    /// An empty pool. The first update meshes every chunk.
    pub fn new(
        gpu: &Gpu,
        grid: &Grid,
        materials: &Materials,
        options: FaceOptions,
    ) -> Result<Self, GpuError> {
        let chunks = grid.chunk_count();
        let capacity = pool::capacity_quads(gpu, grid, options.pool_quads);
        let quads = gpu.storage::<u32>("face pool", capacity as usize);
        let meshes = gpu.storage::<Mesh>("meshes", 2 * chunks);
        // One more chunk, which stays empty, stands for the outside.
        let masks = gpu.storage::<u32>("opaque masks", (chunks + 1) * summarize::MASK_WORDS);
        let ages = gpu.storage::<u32>("mesh ages", chunks);
        let state = PoolState::new(capacity, options.merges);
        let buffers = [
            ("quads", quads.clone()),
            ("meshes", meshes.clone()),
            ("opaque_masks", masks.clone()),
            ("ages", ages.clone()),
            ("pool", gpu.storage_from("face pool state", &[state])),
        ];
        let schedule =
            Schedule::new(PassContext::new(gpu, grid, materials).with(buffers)?, UPDATE)?;
        let changed = schedule.buffer(changed::CHANGED.name)?;
        Ok(Self { quads, meshes, masks, ages, schedule, changed })
    }

    /// Remeshes the chunks that have changed.
    pub fn update(&self, commands: &mut Commands) {
        self.schedule.clear(commands);
        self.schedule.run(commands, "faces");
    }

    /// Asks how many chunks the latest update remeshed. The answer is one `u32`.
    pub fn remeshed(&self, commands: &mut Commands) -> Readback {
        commands.read(&self.changed, 0..size_of::<u32>() as u64)
    }
}
