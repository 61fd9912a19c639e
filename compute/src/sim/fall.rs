//! The fall pass. Walks up each awake column, and drops every unsupported stack by one cell.
//!
//! Margolus blocks alone would split a falling body into full and empty layers. This pass also
//! records which cells are falling, so that they neither slide nor spill in mid-air.

use glam::IVec2;

use super::clock::CLOCK;
use super::wake::{COLUMNS, LIQUID_FLAGS, Wake};
use super::{PHASES, Setup};
use crate::grid::{CHUNK_ROWS, WRITE_ROWS};
use crate::{Buffer, Commands, GpuError, Kernel, Part, Shader, WorkList, wgsl};

pub(super) const SHADER: Shader = Shader {
    label: "fall",
    parts: &[
        WRITE_ROWS,
        CLOCK,
        PHASES,
        LIQUID_FLAGS,
        Part::Generated(|| COLUMNS.reader::<IVec2>()),
        wgsl!("fall.wgsl"),
    ],
};

pub(super) struct Fall {
    /// For each row, the mask of the places that a cell fell out of on this tick.
    pub fell: Buffer,
    columns: WorkList,
    kernel: Kernel,
}

impl Fall {
    pub fn new(setup: &Setup, wake: &Wake) -> Result<Self, GpuError> {
        let fell = setup.gpu.storage::<u32>("falling cells", setup.grid.chunk_count() * CHUNK_ROWS);
        let bindings = [
            wake.columns.binding(),
            ("next_to_fall", wake.next_to_fall.binding()),
            ("liquid_flags", wake.liquid_flags.binding()),
            ("fell", fell.binding()),
        ];
        let kernel = setup.kernel(&SHADER, &bindings)?;
        Ok(Self { fell, columns: wake.columns.clone(), kernel })
    }

    pub fn run(&self, commands: &mut Commands) {
        self.kernel.dispatch_over(commands, &self.columns);
    }
}
