//! Checkpoints that a sandbox can return to, which cost only the chunks that changed between them.

use anyhow::{Result, ensure};
use glam::UVec3;
use zandbak_compute::changes::Changes;
use zandbak_compute::gpu::Readback;
use zandbak_compute::materials::CodeSet;
use zandbak_compute::{Cells, FieldExtents, Materials};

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
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        self.cells.bytes_beyond(other.map(|other| &other.cells))
            + self.fields.bytes_beyond(other.map(|other| &other.fields))
    }

    /// Whether all of it has arrived and been compressed.
    pub(super) fn is_packed(&self) -> bool {
        self.cells.is_packed() && self.fields.is_packed()
    }

    pub(crate) fn wait_until_packed(&self) {
        self.cells.wait_until_packed();
        self.fields.wait_until_packed();
    }
}

/// What a checkpoint must learn from the GPU before it can ask for the rest. It holds until the world changes.
pub(super) struct Inquiry {
    changes: Readback,
    extents: FieldExtents,
}

impl Inquiry {
    pub fn is_answered(&self) -> bool {
        self.changes.is_ready() && self.extents.are_ready()
    }
}

impl Sandbox {
    /// The world as it is now. It waits for the work that was submitted, but not for the cells:
    /// those that changed since the last checkpoint come back, and are compressed, on another thread.
    pub fn checkpoint(&mut self) -> Result<Checkpoint> {
        let inquiry = self.inquire()?;
        self.checkpoint_after(inquiry)
    }

    pub(super) fn inquire(&mut self) -> Result<Inquiry> {
        let mut commands = self.gpu.commands("inquire");
        let changes = self.changes()?.ask(&mut commands);
        let extents = self.simulation.field_extents(&mut commands)?;
        commands.submit()?;
        Ok(Inquiry { changes, extents })
    }

    /// Once the inquiry is answered, this waits for nothing.
    pub(super) fn checkpoint_after(&mut self, inquiry: Inquiry) -> Result<Checkpoint> {
        let _span = self.gpu.profiler.span("snapshot");
        let (last, changed) = (self.last_snapshot.take(), self.changes()?.take(inquiry.changes)?);
        let cells = Snapshot::take(&self.gpu, &self.grid, last.as_ref(), changed)?;
        self.last_snapshot = Some(cells.clone());
        Ok(Checkpoint {
            cells,
            fields: PackedFields::take(&self.simulation, inquiry.extents)?,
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
            let (last, changed) = (self.last_snapshot.take(), self.take_changes()?);
            checkpoint.cells.restore(&mut self.grid, last.as_ref(), changed)?;
            self.simulation.set_fields(&checkpoint.fields.unpack()?)?;
            self.state = checkpoint.state.clone();
            self.samples.clear();
        } else {
            self.start_over(checkpoint.world()?, checkpoint.contents)?;
            if checkpoint.cells.format() != self.grid.format() {
                return Ok(());
            }
            self.take_changes()?;
        }
        self.last_snapshot = Some(checkpoint.cells.clone());
        Ok(())
    }

    fn take_changes(&mut self) -> Result<Vec<usize>> {
        let mut commands = self.gpu.commands("list changes");
        let answer = self.changes()?.ask(&mut commands);
        commands.submit()?;
        Ok(self.changes()?.take(answer)?)
    }

    /// A run that takes no checkpoint never compiles its pass.
    fn changes(&mut self) -> Result<&Changes> {
        let changes = match self.changes.take() {
            Some(changes) => changes,
            None => Changes::new(&self.gpu, &self.grid, &self.materials)?,
        };
        Ok(self.changes.insert(changes))
    }
}
