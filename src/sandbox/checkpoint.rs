//! Checkpoints that a sandbox can return to, which cost only the chunks that changed between them.

use anyhow::{Result, ensure};
use glam::UVec3;
use zandbak_compute::materials::CodeSet;
use zandbak_compute::{Cells, Materials};

use super::Sandbox;
use super::snapshot::{PackedFields, Snapshot};
use crate::{World, WorldState};

/// A whole world at one time, held on the host. Clones share its cells, and it can go to another thread.
#[derive(Clone)]
pub struct Checkpoint {
    cells: Snapshot,
    fields: PackedFields,
    contents: CodeSet,
    materials: Materials,
    state: WorldState,
}

impl Checkpoint {
    /// Unpacks it, waiting for any cells that are still on their way.
    pub fn world(&self) -> Result<World> {
        let cells = self.cells(UVec3::ZERO, self.cells.format().shape.size)?;
        let fields = self.fields.unpack()?;
        Ok(World { cells, materials: self.materials.clone(), fields, state: self.state.clone() })
    }

    /// The same for the cells from `min` up to `max`, cut at the world's edge.
    pub fn cells(&self, min: UVec3, max: UVec3) -> Result<Cells> {
        let max = max.min(self.cells.format().shape.size);
        ensure!(min.cmplt(max).all(), "the box holds no cell of the world");
        Ok(self.cells.cells(min, max)?)
    }

    /// The memory that its cells and fields take and those of `other` do not.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        self.cells.bytes_beyond(&other.cells) + self.fields.bytes_beyond(&other.fields)
    }
}

impl Sandbox {
    /// The world as it is now. It waits for the work that was submitted, but not for the cells:
    /// those that changed since the last checkpoint come back, and are compressed, on another thread.
    pub fn checkpoint(&mut self) -> Result<Checkpoint> {
        let _span = self.gpu.profiler.span("snapshot");
        let cells = Snapshot::take(&self.gpu, &self.grid, self.last_snapshot.take().as_ref())?;
        self.last_snapshot = Some(cells.clone());
        Ok(Checkpoint {
            cells,
            fields: PackedFields::take(&self.simulation)?,
            contents: self.grid.contents(),
            materials: self.materials.clone(),
            state: self.whole_state()?,
        })
    }

    /// Becomes the world of `checkpoint`, which may be another sandbox's.
    pub fn return_to(&mut self, checkpoint: &Checkpoint) -> Result<()> {
        if checkpoint.cells.format() == self.grid.format() && checkpoint.materials == self.materials
        {
            self.admit(checkpoint.contents)?;
            let present = self.checkpoint()?;
            self.last_snapshot = None;
            checkpoint.cells.restore(&mut self.grid, &present.cells)?;
            self.simulation.set_fields(&checkpoint.fields.unpack()?)?;
            self.state = checkpoint.state.clone();
            self.samples.clear();
        } else {
            self.start_over(checkpoint.world()?, checkpoint.contents)?;
            if checkpoint.cells.format() != self.grid.format() {
                return Ok(());
            }
            self.grid.take_changed_chunks()?;
        }
        self.last_snapshot = Some(checkpoint.cells.clone());
        Ok(())
    }
}
