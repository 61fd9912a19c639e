//! The face pass: from the cells of changed chunks to merged quads in a pool, all on the GPU.
//!
//! A [`Mesh`] is the quads of one [`Layer`] of one chunk. Quads carry no colour, since shading
//! looks each cell up, so they merge across materials.

mod dump;
mod layer;
mod merge;
mod pool;
mod survey;
mod turn;

use glam::{IVec3, UVec2};

pub use dump::{DumpError, MOST_DUMPED_QUADS};
pub use layer::{LAYERS, Layer};
use merge::Merge;
use pool::{Pool, PoolState};
use survey::{Contents, Survey};

use crate::gpu::{Readback, WgslStruct, Workshop};
use crate::{
    Buffer, Commands, Gpu, GpuError, Grid, Kernel, Materials, Part, Shader, WorkList, wgsl,
    wgsl_constants, wgsl_struct,
};

pub(crate) const SHADERS: &[&Shader] = &[
    &survey::LIST_SHADER,
    &survey::SHADER,
    &turn::SHADER,
    &pool::SHADER,
    &merge::SOLID_SHADER,
    &merge::CLEAR_SHADER,
];

/// `axis_of`, `faces_up_its_axis` and `step_to`.
pub const SIDES: Part = wgsl!("sides.wgsl");

/// `Mesh` and `mesh.wgsl`, for a pass that reads [`Faces::meshes`] or [`Faces::quads`].
pub const MESHES: Part = Part::All(&[
    Part::Struct(Mesh::layout),
    wgsl_constants!(
        SOLID: u32 = Layer::Solid as u32,
        CLEAR: u32 = Layer::Clear as u32,
        HAS_CELLS: u32 = 1,
        IS_STALE: u32 = 2,
    ),
    wgsl!("mesh.wgsl"),
]);

/// `opaque_row(cell)`. The shader declares `var<storage, read> opaque_masks: array<u32>`, and
/// binds [`Faces::masks`] to it.
pub const READ_OPAQUE: Part = Part::All(&[survey::MASK_SIZES, wgsl!("masks.wgsl")]);

const GROUP_SIZE: u32 = 64;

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

/// A grid's faces. Only one at a time can follow a grid, as [`crate::Watcher::Faces`].
pub struct Faces {
    /// The pool: a word for each quad.
    pub quads: Buffer,
    /// A [`Mesh`] for each chunk of the solid layer, and then for each of the clear one.
    pub meshes: Buffer,
    /// A bit for each cell, set where it is opaque: see [`READ_OPAQUE`].
    pub masks: Buffer,
    /// For each chunk, how many updates there have been since it was remeshed.
    pub ages: Buffer,
    shop: Workshop,
    survey: Survey,
    turn: Kernel,
    solid_jobs: WorkList,
    count: Merge,
    pool: Pool,
    write: Merge,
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
        let masks = gpu.storage::<u32>("opaque masks", (chunks + 1) * survey::MASK_WORDS);
        let ages = gpu.storage::<u32>("mesh ages", chunks);
        let state = PoolState::new(capacity, options.merges);
        let buffers = vec![
            ("quads", quads.clone()),
            ("meshes", meshes.clone()),
            ("opaque_masks", masks.clone()),
            ("ages", ages.clone()),
            ("contents", gpu.storage_from("chunk contents", &Contents::blank(chunks))),
            ("slices", gpu.storage::<UVec2>("mesh slices", 2 * chunks * merge::SLICES)),
            ("pool", gpu.storage_from("face pool state", &[state])),
        ];
        let shop = Workshop::new(gpu, grid, materials, buffers);
        let jobs = merge::jobs(&shop);
        Ok(Self {
            quads,
            meshes,
            masks,
            ages,
            survey: Survey::new(&shop)?,
            turn: shop.kernel(&turn::SHADER, "main", &[jobs[0].binding()])?,
            solid_jobs: jobs[0].clone(),
            count: Merge::new(&shop, "count", &jobs, &[])?,
            pool: Pool::new(&shop, &jobs)?,
            write: Merge::new(&shop, "write", &jobs, &[])?,
            shop,
        })
    }

    /// Remeshes the chunks that have changed.
    pub fn update(&self, commands: &mut Commands) {
        commands.group("faces", |commands| {
            self.survey.run(commands);
            self.pool.list(commands);
            self.turn.dispatch_over(commands, &self.solid_jobs);
            self.count.run(commands);
            self.pool.place(commands);
            self.write.run(commands);
        });
    }

    /// Asks how many chunks the latest update remeshed. The answer is one `u32`.
    pub fn remeshed(&self, commands: &mut Commands) -> Readback {
        commands.read(&self.survey.changed.buffer, 0..size_of::<u32>() as u64)
    }
}

/// Workgroups for a thread each.
fn groups(threads: usize) -> [u32; 3] {
    [(threads as u32).div_ceil(GROUP_SIZE), 1, 1]
}
