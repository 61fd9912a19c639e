//! The fall pass. Walks up each awake column, drops every unsupported stack by one cell, and writes
//! a note on each row.
//!
//! Margolus blocks alone would split a falling body into full and empty layers, and could not tell
//! a cell in mid-air, which must not slide or spill, from one that has landed.

use super::PHASES;
use super::note::{NOTES, Note};
use super::wake::{COLUMNS, Column, TALLY, Wake};
use crate::gpu::{WgslStruct, Workshop};
use crate::grid::{CHUNK_ROWS, WRITE_ROWS};
use crate::{Buffer, Commands, GpuError, Kernel, Part, Shader, WorkList, wgsl, wgsl_constants};

const BODY: Part = Part::All(&[
    WRITE_ROWS,
    PHASES,
    NOTES,
    TALLY,
    Part::Struct(Column::layout),
    Part::Generated(|| COLUMNS.reader::<Column>()),
    wgsl!("fall.wgsl"),
]);

/// A GPU needs many threads to hide its latency. A CPU pays for the seams between them, unless they are far apart.
pub(super) const SHADER: Shader =
    Shader { label: "fall", parts: &[wgsl_constants!(SEGMENTS: u32 = 8), BODY] };
pub(super) const SOFTWARE_SHADER: Shader =
    Shader { label: "fall", parts: &[wgsl_constants!(SEGMENTS: u32 = 2), BODY] };

pub(super) struct Fall {
    notes: Buffer,
    columns: WorkList,
    kernel: Kernel,
}

impl Fall {
    pub fn new(shop: &Workshop, wake: &Wake) -> Result<Self, GpuError> {
        let notes = shop.gpu.storage::<Note>("row notes", shop.grid.chunk_count() * CHUNK_ROWS);
        let bindings = [
            wake.columns.binding(),
            ("tallies", wake.tallies.binding()),
            ("chunk_holds", wake.chunk_holds.binding()),
            ("notes", notes.binding()),
        ];
        let is_low = shop.grid.chunks().y <= 16;
        let shader = if shop.gpu.is_software() && is_low { &SOFTWARE_SHADER } else { &SHADER };
        let kernel = shop.kernel(shader, "main", &bindings)?;
        Ok(Self { notes, columns: wake.columns.clone(), kernel })
    }

    /// The notes, for the passes that follow.
    pub fn binding(&self) -> (&str, wgpu::BindingResource<'_>) {
        ("notes", self.notes.binding())
    }

    pub fn run(&self, commands: &mut Commands) {
        self.kernel.dispatch_over(commands, &self.columns);
    }
}
