//! The grid: a byte a cell, in chunks of 32³, stored as bit planes.
//!
//! A [`Row`] holds 32 cells along `x` as eight words, one for each bit of their codes. A question
//! about all 32 cells is then a few boolean operations, and its answer is a 32-bit mask.

mod cells;
mod row;
mod snapshot;
mod transfer;

use glam::UVec3;

pub use cells::Cells;
pub use row::Row;

use crate::gpu::{Bindings, WgslStruct, largest_buffer};
use crate::materials::OUTSIDE;
use crate::{Buffer, Gpu, GpuError, Part, wgsl, wgsl_constants, wgsl_struct};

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

/// Something that follows changes to the grid.
///
/// Each chunk has a word in [`Grid::changes`]. A writer sets the whole word for every chunk that
/// holds or borders a cell that it changed, and each watcher clears its own bits as it catches up.
#[derive(Clone, Copy)]
#[repr(u32)]
#[allow(missing_docs, reason = "the names are those of the passes")]
pub enum Watcher {
    /// A bit for each of the eight block offsets. A chunk with none of them set is asleep.
    Step = 0xff,
    Fall = 1 << 8,
    SpillAlongX = 1 << 9,
    SpillAlongZ = 1 << 10,
    Faces = 1 << 11,
    Light = 1 << 12,
    Snapshot = 1 << 13,
    Census = 1 << 14,
}

wgsl_struct! {
    struct GridShape {
        size: UVec3,
        chunk_count: u32,
        chunks: UVec3,
        padding: u32,
    }
}

const ADDRESSING: Part = Part::All(&[
    Part::Struct(Row::layout),
    Part::Struct(GridShape::layout),
    wgsl_constants!(CHUNK_SIDE: i32 = CHUNK_SIDE as i32, OUTSIDE: u32 = OUTSIDE.into()),
    Part::Tuned { gpu: &wgsl!("narrow.wgsl"), cpu: &wgsl!("wide.wgsl") },
    wgsl!("row.wgsl"),
    wgsl!("grid.wgsl"),
]);

/// `grid.wgsl` and `row.wgsl`, for a pass that only reads cells.
pub const READ_CELLS: Part = Part::All(&[ADDRESSING, wgsl!("read.wgsl")]);
/// The same with `store_row`, for a pass whose threads each own whole rows.
pub const WRITE_ROWS: Part = Part::All(&[ADDRESSING, CHANGES, wgsl!("write_rows.wgsl")]);
/// The same with `change_cell`, for a pass whose threads each own single cells.
pub const WRITE_CELLS: Part = Part::All(&[ADDRESSING, CHANGES, wgsl!("write_cells.wgsl")]);
/// `changes`, `touch` and the `WATCH_` bits. Both writers include it; a reader adds it.
pub const CHANGES: Part = Part::All(&[
    wgsl_constants!(
        WATCH_STEP: u32 = Watcher::Step as u32,
        WATCH_FALL: u32 = Watcher::Fall as u32,
        WATCH_SPILL_X: u32 = Watcher::SpillAlongX as u32,
        WATCH_SPILL_Z: u32 = Watcher::SpillAlongZ as u32,
        WATCH_FACES: u32 = Watcher::Faces as u32,
        WATCH_LIGHT: u32 = Watcher::Light as u32,
        WATCH_CENSUS: u32 = Watcher::Census as u32,
    ),
    wgsl!("changes.wgsl"),
]);

/// The cells of a world, on the GPU. Clones share them.
#[derive(Clone)]
pub struct Grid {
    /// Rows by chunk, then `z / 8`, `y` and `z % 8`. Cells past the world's edge hold [`OUTSIDE`].
    pub cells: Buffer,
    /// A word for each chunk: see [`Watcher`].
    pub changes: Buffer,
    shape: Buffer,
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
        let grid = Self {
            cells: gpu.storage::<Row>("cells", chunk_count as usize * CHUNK_ROWS),
            changes: gpu.storage::<u32>("chunk changes", chunk_count as usize),
            shape: gpu.uniform("grid shape", &GridShape { size, chunk_count, chunks, padding: 0 }),
            size,
            gpu: gpu.clone(),
        };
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

    /// `grid`, `cells` and `changes`, followed by a pass's `own` resources.
    pub fn bindings<'a>(&'a self, own: &Bindings<'a>) -> Vec<(&'a str, wgpu::BindingResource<'a>)> {
        let shared = [
            ("grid", self.shape.binding()),
            ("cells", self.cells.binding()),
            ("changes", self.changes.binding()),
        ];
        [&shared, own].concat()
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
        return Err(GpuError::BadSize(size));
    }
    let needed = u64::from(chunks_in(size).element_product()) * CHUNK_BYTES;
    let limit = largest_grid_bytes(gpu.map(|gpu| gpu.device.limits()).as_ref());
    if needed > limit {
        let holder = gpu.map_or("Zandbak".into(), Gpu::name);
        return Err(GpuError::TooLarge { size, needed, holder, limit, side: cube_side(limit) });
    }
    Ok(())
}
