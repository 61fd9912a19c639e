//! Coarse maps of the world, which let a pixel learn of its surroundings in a few lookups.
//!
//! They are redone where chunks have changed. Each is a function of the cells alone, so a frame
//! does not depend on those before it.

pub(crate) mod found;
pub(crate) mod gases;
pub(crate) mod ground;
pub(crate) mod lamps;
pub(crate) mod rim;
pub(crate) mod stale;
pub(crate) mod survey;
mod volumes;

use glam::{IVec2, UVec3, Vec3};
use zandbak_compute::gpu::{ListShape, Share, WgslStruct};
use zandbak_compute::grid::{CHUNK_ROWS, CHUNK_SIDE};
use zandbak_compute::parts::READ_CELLS;
use zandbak_compute::{
    Buffer, Gpu, Grid, Part, Phase, WorkList, part, wgsl_constants, wgsl_struct,
};

use ground::Ground;
use volumes::{VOLUMES, Volumes, blocks_in_chunk};
pub(crate) use volumes::{gas_block, lamp_block};

use crate::common::{CUBE_VERTICES, LOOKS, SCENE};

/// The grid, the scene, the looks and `read.wgsl`.
pub(crate) const MAPS: Part = Part::All(&[BASE, part!("read.wgsl")]);
/// What a pass needs besides [`MAPS`] to find the gases, and to draw [`Maps::gas_boxes`].
pub(crate) const GASES: Part = Part::All(&[READ_GASSY_CHUNKS, part!("read_gases.wgsl")]);

/// The grid, the scene, the looks, and the maps' types.
const BASE: Part = Part::All(&[
    READ_CELLS,
    SCENE,
    LOOKS,
    VOLUMES,
    Part::Struct(RowMasks::layout),
    Part::Struct(ChunkNotes::layout),
    wgsl_constants!(GROUP_SIZE: u32 = GROUP_SIZE),
]);
const READ_GASSY_CHUNKS: Part = Part::Generated(|| GASSY_CHUNKS.reader::<u32>());
const IS_VISIBLE_GAS: Part = Part::ForMaterials(|context| {
    context.predicate("is_visible_gas", |form| {
        form.traits.phase == Phase::Gas && form.traits.opacity + form.traits.glow > 0.0
    })
});

const GROUP_SIZE: u32 = 64;

const fn list(name: &'static str, groups_y: u32) -> ListShape {
    ListShape { name, share: Share::Groups(groups_y) }
}

const STALE_CHUNKS: ListShape = list("stale_chunks", 1);
const STALE_COLUMNS: ListShape = list("stale_columns", CHUNK_SIDE);
const GASSY_CHUNKS: ListShape = list("gassy_chunks", 1);
const LAMPS: ListShape = list("lamps", 1);

wgsl_struct! {
    /// A bit for each cell of a row.
    struct RowMasks {
        /// Cells that block the light.
        massive: u32,
        /// Cells of see-through liquid.
        liquid: u32,
    }
}

wgsl_struct! {
    /// What the survey found in a chunk.
    struct ChunkNotes {
        /// The `x`, `y` and `z` that hold gas, as masks.
        gas: UVec3,
        had_gas: u32,
        /// Everything that glows in the chunk shines as one soft lamp.
        lamp_color: Vec3,
        is_surveyed: u32,
        lamp_place: Vec3,
        lamp_radius: f32,
    }
}

/// The maps, and the lists of where they must be redone.
pub(crate) struct Maps {
    /// The arguments of a draw that has a cube for each of `gassy_chunks`.
    pub gas_boxes: Buffer,
    stale_chunks: WorkList,
    stale_columns: WorkList,
    /// The chunks that hold gas, or did a frame ago.
    gassy_chunks: WorkList,
    lamps: WorkList,
    masks: Buffer,
    notes: Buffer,
    rim: Buffer,
    volumes: Volumes,
    ground: Ground,
}

impl Maps {
    pub fn new(gpu: &Gpu, grid: &Grid) -> Self {
        let chunks = grid.chunk_count();
        let share = Share::Groups(blocks_in_chunk(gas_block(grid)) / GROUP_SIZE);
        let no_boxes =
            wgpu::util::DrawIndirectArgs { vertex_count: CUBE_VERTICES, ..Default::default() };
        let (bytes, usage) = (size_of_val(&no_boxes) as u64, wgpu::BufferUsages::INDIRECT);
        let gas_boxes = gpu.buffer("gas boxes", "vec4u".into(), bytes, usage);
        gpu.queue.write_buffer(&gas_boxes, 0, no_boxes.as_bytes());
        Self {
            gas_boxes,
            stale_chunks: WorkList::new::<u32>(gpu, STALE_CHUNKS, chunks),
            stale_columns: WorkList::new::<IVec2>(gpu, STALE_COLUMNS, column_count(grid)),
            gassy_chunks: WorkList::new::<u32>(gpu, ListShape { share, ..GASSY_CHUNKS }, chunks),
            lamps: WorkList::new::<u32>(gpu, LAMPS, chunks),
            masks: gpu.storage::<RowMasks>("light masks", chunks * CHUNK_ROWS),
            notes: gpu.storage::<ChunkNotes>("chunk notes", chunks),
            rim: gpu.storage::<rim::Rim>("rim", 1),
            volumes: Volumes::new(gpu, grid),
            ground: Ground::new(gpu, grid),
        }
    }

    pub fn bindings(&self) -> Vec<(&str, wgpu::BindingResource<'_>)> {
        let own = [
            self.stale_chunks.binding(),
            self.stale_columns.binding(),
            self.gassy_chunks.binding(),
            self.lamps.binding(),
            ("masks", self.masks.binding()),
            ("notes", self.notes.binding()),
            ("rim", self.rim.binding()),
        ];
        [own.as_slice(), &self.ground.bindings(), &self.volumes.bindings()].concat()
    }
}

/// The columns of chunks.
fn column_count(grid: &Grid) -> usize {
    (grid.chunks().x * grid.chunks().z) as usize
}

/// Workgroups for this many threads in each chunk.
fn groups(grid: &Grid, threads_per_chunk: u32) -> [u32; 3] {
    [(grid.chunk_count() as u32 * threads_per_chunk).div_ceil(GROUP_SIZE), 1, 1]
}
