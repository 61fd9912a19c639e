//! Making ready for a material that a world did not have: its passes, and perhaps a wider grid.

use anyhow::Result;
use zandbak_compute::materials::{CodeSet, MaterialState};
use zandbak_compute::{Code, Materials, Shortcuts};

use super::Sandbox;
use crate::{Flow, World, WorldState};

impl Sandbox {
    /// Call it before cells of these codes are written.
    pub(super) fn admit(&mut self, codes: CodeSet) -> Result<()> {
        if self.grid.contents().holds_all(codes) {
            return Ok(());
        }
        let Some(grid) = self.grid.admitting(codes, &self.materials) else {
            return self.start_over(self.world()?, codes);
        };
        self.gpu.attempt(|| self.simulation.follow(&grid))?;
        self.grid = grid;
        Ok(())
    }

    /// The same for whatever the next ticks may write.
    pub(super) fn admit_sources(&mut self) -> Result<()> {
        self.admit(poured_by(&self.state, &self.materials))?;
        // Leaving out the passes that the contents cannot need is a shortcut too.
        if self.shortcuts == Shortcuts::None {
            self.admit(self.grid.palette().codes())
        } else {
            Ok(())
        }
    }

    /// Becomes `world`, in a new grid with room for `codes` too. On an error it stays as it was.
    pub(super) fn start_over(&mut self, world: World, codes: CodeSet) -> Result<()> {
        let new = Self::expecting(&self.gpu, world, codes, self.options)?;
        *self = Self { shortcuts: self.shortcuts, ..new };
        Ok(())
    }
}

pub(super) fn codes_of(form: &MaterialState) -> impl Iterator<Item = Code> {
    form.codes.clone()
}

/// The codes that its sources write.
pub(super) fn poured_by(state: &WorldState, materials: &Materials) -> CodeSet {
    let forms = state.sources.iter().filter_map(|source| match source.flow {
        Flow::Emit(id) => materials.base(id),
        Flow::Drain(_) => None,
    });
    forms.flat_map(codes_of).collect()
}
