//! A sandbox's faces, apart from any picture of them.

use anyhow::Result;
use zandbak_render::Geometry;

use super::Quality;
use crate::Sandbox;

impl Sandbox {
    /// The rows of `faces.npy`: every live quad, sorted.
    pub fn faces(&mut self) -> Result<Vec<[u16; 8]>> {
        Ok(self.fresh_geometry()?.faces().dump_quads()?)
    }

    /// The rows of `draws.npy`: the indirect draws' arguments.
    pub fn draws(&mut self) -> Result<Vec<[u32; 10]>> {
        Ok(self.fresh_geometry()?.faces().dump_draws()?)
    }

    /// Brings the faces up to date without drawing them. It does not wait for the GPU.
    pub fn update_faces(&mut self) -> Result<()> {
        self.fresh_geometry().map(drop)
    }

    fn fresh_geometry(&mut self) -> Result<&Geometry> {
        let mut commands = self.gpu().commands("build faces");
        let geometry = self.renderer(Quality::default())?.geometry();
        geometry.update(&mut commands);
        commands.submit()?;
        Ok(geometry)
    }
}
