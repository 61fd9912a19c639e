//! The grid: cells in chunks of 32³, stored as bit planes.
//!
//! A row holds 32 cells along `x` as a word for each bit of their stored codes. A question about
//! all 32 cells is then a few boolean operations, and its answer is a 32-bit mask.

mod addressing;
mod cells;
mod dirty;
mod format;
mod limits;
mod palette;
pub(crate) mod row;
mod transfer;

use std::sync::Arc;

use glam::UVec3;

pub use addressing::{CHUNK_ROWS, CHUNK_SIDE, ChunkOrder, GridShape, USUAL_ORDER};
pub(crate) use addressing::{chunks_in, tile_count};
pub use cells::Cells;
pub(crate) use dirty::BAND;
pub use dirty::DirtyBit;
pub use format::CellFormat;
pub use limits::{MAX_CHUNKS, MAX_SIDE, check_size, largest_side};
pub use palette::{MOST_PLANES, NARROW_PLANES, Palette};

use crate::gpu::Resources;
use crate::materials::CodeSet;
use crate::{Buffer, Gpu, GpuError, Materials, Module, wgsl};

pub(crate) const MODULES: &[Module] = &[
    addressing::MODULE,
    wgsl!("cells.wgsl").with(|context, out| row::declare_access(context.grid.palette(), out)),
    dirty::MODULE,
    row::MODULE,
    wgsl!("tiles.wgsl"),
];

/// The flag of a shader whose threads each own whole rows, which gives it `store_row`.
pub const WRITES_ROWS: &str = "writes_rows";
/// The flag of a shader whose threads each own single cells, which gives it `change_cell`.
pub const WRITES_CELLS: &str = "writes_cells";

/// How a grid is laid out. No result depends on it, which tests hold.
#[derive(Clone, Copy, Debug)]
pub struct GridOptions {
    /// The order of its chunks.
    pub order: ChunkOrder,
    /// It has this many planes even if fewer would do.
    pub least_planes: u32,
}

impl Default for GridOptions {
    fn default() -> Self {
        Self { order: USUAL_ORDER, least_planes: NARROW_PLANES }
    }
}

/// The cells of a world, on the GPU. Clones share them.
#[derive(Clone)]
pub struct Grid {
    /// Each row's first eight planes.
    pub cells: Buffer,
    /// A word for each chunk: see [`DirtyBit`].
    pub dirty: Buffer,
    extra_planes: Option<Buffer>,
    format: CellFormat,
    contents: CodeSet,
    resources: Resources,
    gpu: Gpu,
}

impl Grid {
    /// Uploads `cells`, with every chunk marked as changed.
    pub fn new(gpu: &Gpu, cells: &Cells, materials: &Materials) -> Result<Self, GpuError> {
        Self::with_options(gpu, cells, materials, CodeSet::default(), GridOptions::default())
    }

    /// The same, with room for the codes that are `expected` too.
    pub fn with_options(
        gpu: &Gpu,
        cells: &Cells,
        materials: &Materials,
        mut expected: CodeSet,
        GridOptions { order, least_planes }: GridOptions,
    ) -> Result<Self, GpuError> {
        check_size(cells.size(), Some(gpu))?;
        expected.insert(materials.empty());
        let contents = materials.reachable_from(expected | cells.code_set());
        let palette = Arc::new(Palette::new(materials, contents, least_planes));
        let format = CellFormat { shape: GridShape::new(cells.size(), order), palette };

        let chunks = format.shape.chunk_count as usize;
        let narrow = gpu.storage::<row::NarrowRow>("cells", chunks * CHUNK_ROWS);
        let extra_words = chunks * CHUNK_ROWS * format.extra_planes();
        let extra_planes =
            (extra_words > 0).then(|| gpu.storage::<u32>("extra planes", extra_words));
        let dirty = gpu.storage::<u32>("dirty bits", chunks);
        let mut resources = Resources::default();
        resources.add("grid", gpu.uniform("grid shape", &format.shape))?;
        resources.add("cells", narrow.clone())?;
        resources.add("dirty", dirty.clone())?;
        extra_planes.iter().try_for_each(|buffer| resources.add("extra_planes", buffer.clone()))?;
        let gpu = gpu.clone();
        let grid = Self { cells: narrow, dirty, extra_planes, format, contents, resources, gpu };
        grid.upload(cells)?;
        Ok(grid)
    }

    /// How its cells lie in its buffers.
    pub fn format(&self) -> &CellFormat {
        &self.format
    }

    /// The codes that it can hold, and what shaders see for each.
    pub fn palette(&self) -> &Palette {
        &self.format.palette
    }

    /// Every code that it has been given, and all that reactions can make of those.
    pub fn contents(&self) -> CodeSet {
        self.contents
    }

    /// The same grid, ready for cells of these codes to be written, unless its palette lacks some.
    /// It then takes a new grid to hold them.
    pub fn admitting(&self, codes: CodeSet, materials: &Materials) -> Option<Self> {
        let contents = materials.reachable_from(self.contents | codes);
        self.palette().codes().holds_all(contents).then(|| Self { contents, ..self.clone() })
    }

    /// The world's size in cells.
    pub fn size(&self) -> UVec3 {
        self.format.shape.size
    }

    /// The world's size in chunks.
    pub fn chunks(&self) -> UVec3 {
        self.format.shape.chunks
    }

    /// How many chunks there are.
    pub fn chunk_count(&self) -> usize {
        self.format.shape.chunk_count as usize
    }

    /// How many rows there are in those chunks.
    pub fn row_count(&self) -> usize {
        self.chunk_count() * CHUNK_ROWS
    }

    /// How many columns of cells it has.
    pub fn column_count(&self) -> usize {
        (self.size().x * self.size().z) as usize
    }

    /// `grid`, `cells`, `dirty` and, if it is wide, `extra_planes`.
    pub fn resources(&self) -> &Resources {
        &self.resources
    }
}
