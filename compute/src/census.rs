//! The census pass. Reads the chunks that have changed, and writes how many cells each class has.
//!
//! It keeps every chunk's own counts, so that the totals are corrected and never summed afresh.

use std::collections::BTreeMap;

use crate::gpu::Readback;
use crate::grid::{CHANGES, CHUNK_ROWS, READ_CELLS};
use crate::materials::{CLASSES, SHADES};
use crate::{
    Buffer, Commands, Gpu, GpuError, Grid, Kernel, Materials, Shader, wgsl, wgsl_constants,
};

pub(crate) const SHADER: Shader = Shader {
    label: "census",
    parts: &[
        READ_CELLS,
        CHANGES,
        wgsl_constants!(TALLIES: u32 = TALLIES as u32, CHUNK_ROWS: u32 = CHUNK_ROWS as u32),
        wgsl!("census.wgsl"),
    ],
};

/// One for each class, and one for the cells past the world's edge.
const TALLIES: usize = CLASSES + 1;

/// Counts a grid's cells without bringing them back. A grid can have only one.
pub struct Census {
    totals: Buffer,
    kernel: Kernel,
    chunk_count: u32,
    materials: Materials,
}

impl Census {
    /// Compiles the pass, and marks every chunk as changed.
    pub fn new(gpu: &Gpu, grid: &Grid, materials: &Materials) -> Result<Self, GpuError> {
        let totals = gpu.storage::<u32>("census totals", TALLIES);
        let by_chunk = gpu.storage::<u32>("census by chunk", TALLIES * grid.chunk_count());
        let own = [("totals", totals.binding()), ("by_chunk", by_chunk.binding())];
        let kernel = gpu.kernel(&SHADER, materials, &grid.bindings(&own))?;
        grid.touch_all();
        let chunk_count = grid.chunk_count() as u32;
        Ok(Self { totals, kernel, chunk_count, materials: materials.clone() })
    }

    /// Asks for the counts as they are at this point in the commands.
    pub fn count(&self, commands: &mut Commands) -> Counts {
        self.kernel.dispatch(commands, [self.chunk_count, 1, 1]);
        let totals = commands.read(&self.totals, 0..self.totals.size());
        Counts { totals, materials: self.materials.clone() }
    }
}

/// Counts on their way back from the GPU.
pub struct Counts {
    totals: Readback,
    materials: Materials,
}

impl Counts {
    /// Whether [`Counts::take`] would return at once.
    pub fn is_ready(&self) -> bool {
        self.totals.is_ready()
    }

    /// Cells by public id, waiting for them if need be. A material with none is left out.
    pub fn take(self) -> Result<BTreeMap<u8, u64>, GpuError> {
        let mut counts = BTreeMap::new();
        for (total, class) in self.totals.take::<u32>()?.into_iter().zip(0..) {
            if let Some(form) = self.materials.form(class * SHADES).filter(|_| total > 0) {
                *counts.entry(form.id).or_default() += u64::from(total);
            }
        }
        Ok(counts)
    }
}
