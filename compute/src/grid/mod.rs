//! The grid: a byte a cell, in chunks of 32³, stored as bit planes.
//!
//! A [`Row`] holds 32 cells along `x` as eight words, one for each bit of their codes. A question
//! about all 32 cells is then a few boolean operations, and its answer is a 32-bit mask.

mod cells;
mod dirty;
mod row;
mod snapshot;
mod transfer;

use glam::UVec3;

pub use cells::Cells;
pub use dirty::DirtyBit;
pub use row::Row;

use crate::gpu::{Resources, largest_buffer};
use crate::materials::OUTSIDE;
use crate::{Buffer, Gpu, GpuError, Module, wgsl, wgsl_struct};

/// Cells along each side of a chunk.
pub const CHUNK_SIDE: u32 = 32;
/// Rows in a chunk.
pub const CHUNK_ROWS: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;
/// Bytes in a chunk, which are adjacent in the buffer.
pub const CHUNK_BYTES: u64 = (CHUNK_ROWS * size_of::<Row>()) as u64;
/// The longest side of a world. It bounds the loops that walk across one.
pub const MAX_SIDE: u32 = 16_384;
/// The most chunks in a world: one dispatch takes no more workgroups along an axis.
pub const MAX_CHUNKS: u64 = 65_535;

wgsl_struct! {
    struct GridShape {
        size: UVec3,
        chunk_count: u32,
        chunks: UVec3,
        padding: u32,
    }
}

pub(crate) const MODULES: &[Module] = &[
    wgsl!("addressing.wgsl").with(|_, out| {
        out.structure::<GridShape>().constant("CHUNK_SIDE", CHUNK_SIDE as i32);
    }),
    wgsl!("row.wgsl").with(|_, out| {
        out.structure::<Row>().constant("OUTSIDE", u32::from(OUTSIDE));
    }),
    wgsl!("cells.wgsl"),
    dirty::MODULE,
];

/// The flag of a shader whose threads each own whole rows, which gives it `store_row`.
pub const WRITES_ROWS: &str = "writes_rows";
/// The flag of a shader whose threads each own single cells, which gives it `change_cell`.
pub const WRITES_CELLS: &str = "writes_cells";

/// The cells of a world, on the GPU. Clones share them.
#[derive(Clone)]
pub struct Grid {
    /// Rows by chunk, then `z / 8`, `y` and `z % 8`. Cells past the world's edge hold [`OUTSIDE`].
    pub cells: Buffer,
    /// A word for each chunk: see [`DirtyBit`].
    pub dirty: Buffer,
    resources: Resources,
    size: UVec3,
    gpu: Gpu,
}

impl Grid {
    /// Uploads `cells`, with every chunk marked as changed.
    pub fn new(gpu: &Gpu, cells: &Cells) -> Result<Self, GpuError> {
        let size = cells.size();
        check_size(size, Some(gpu))?;
        let chunks = chunks_in(size);
        let chunk_count = chunks.element_product();
        let rows = gpu.storage::<Row>("cells", chunk_count as usize * CHUNK_ROWS);
        let dirty = gpu.storage::<u32>("dirty bits", chunk_count as usize);
        let shape = GridShape { size, chunk_count, chunks, padding: 0 };
        let mut resources = Resources::default();
        resources.add("grid", gpu.uniform("grid shape", &shape))?;
        resources.add("cells", rows.clone())?;
        resources.add("dirty", dirty.clone())?;
        let grid = Self { cells: rows, dirty, resources, size, gpu: gpu.clone() };
        grid.upload(cells)?;
        Ok(grid)
    }

    /// The world's size in cells.
    pub fn size(&self) -> UVec3 {
        self.size
    }

    /// The world's size in chunks.
    pub fn chunks(&self) -> UVec3 {
        chunks_in(self.size)
    }

    /// How many chunks there are.
    pub fn chunk_count(&self) -> usize {
        self.chunks().element_product() as usize
    }

    /// How many rows there are in those chunks.
    pub fn row_count(&self) -> usize {
        self.chunk_count() * CHUNK_ROWS
    }

    /// `grid`, `cells` and `dirty`.
    pub fn resources(&self) -> &Resources {
        &self.resources
    }
}

fn chunks_in(size: UVec3) -> UVec3 {
    size.map(|side| side.div_ceil(CHUNK_SIDE))
}

/// Where the chunk with this index lies in a world of so many `chunks`.
pub(crate) fn chunk_at(index: usize, chunks: UVec3) -> UVec3 {
    let (line, x) = (index as u32 / chunks.x, index as u32 % chunks.x);
    UVec3::new(x, line / chunks.z, line % chunks.z)
}

fn largest_grid_bytes(limits: Option<&wgpu::Limits>) -> u64 {
    limits.map_or(u64::MAX, largest_buffer).min(MAX_CHUNKS * CHUNK_BYTES)
}

/// The side of the largest cubic world within these limits.
pub fn largest_side(limits: &wgpu::Limits) -> u32 {
    cube_side(largest_grid_bytes(Some(limits)))
}

fn cube_side(bytes: u64) -> u32 {
    (1_u64..).take_while(|chunks| chunks.pow(3) * CHUNK_BYTES <= bytes).count() as u32 * CHUNK_SIDE
}

/// Refuses a world that `gpu` cannot hold or, without one, that no adapter can. Call it before
/// taking memory for the cells.
pub fn check_size(size: UVec3, gpu: Option<&Gpu>) -> Result<(), GpuError> {
    if size.min_element() == 0 || size.max_element() > MAX_SIDE {
        return Err(beyond_limit(
            size,
            format!("cannot be made: each side must be from 1 to {MAX_SIDE}"),
        ));
    }
    let needed = u64::from(chunks_in(size).element_product()) * CHUNK_BYTES;
    let limit = largest_grid_bytes(gpu.map(|gpu| gpu.device.limits()).as_ref());
    if needed > limit {
        let holder = gpu.map_or("Zandbak".into(), Gpu::name);
        let (needed, side, limit) = (needed.div_ceil(1 << 20), cube_side(limit), limit >> 20);
        let problem = format!(
            "is too large: it needs a buffer of {needed} MiB, and {holder} holds {limit} MiB, \
             enough for {side}x{side}x{side}"
        );
        return Err(beyond_limit(size, problem));
    }
    Ok(())
}

fn beyond_limit(UVec3 { x, y, z }: UVec3, problem: impl std::fmt::Display) -> GpuError {
    GpuError::BeyondLimit(format!("a world of {x}x{y}x{z} cells {problem}"))
}
