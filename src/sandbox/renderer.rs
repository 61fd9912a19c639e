//! A sandbox's renderer, which lives as long as its grid does.

use anyhow::Result;
use zandbak_compute::Buffer;
use zandbak_render::{Geometry, Quality, Renderer};

use super::Sandbox;

impl Sandbox {
    /// The faces and their counts, once a frame has been drawn.
    pub fn geometry(&self) -> Option<&Geometry> {
        self.renderer.as_ref().map(Renderer::geometry)
    }

    pub(crate) fn field_buffers(&self) -> Vec<(&'static str, Buffer)> {
        self.simulation.field_buffers()
    }

    /// It is built on first use, so that a run that draws nothing pays nothing.
    pub(crate) fn renderer(&mut self, quality: Quality) -> Result<&mut Renderer> {
        let renderer = match self.renderer.take() {
            Some(renderer) => renderer,
            None => self.new_renderer(quality)?,
        };
        Ok(self.renderer.insert(renderer))
    }

    /// Frees its memory, until the next frame builds another.
    #[cfg(feature = "window")]
    pub(crate) fn drop_renderer(&mut self) {
        self.renderer = None;
    }

    pub(super) fn new_renderer(&self, quality: Quality) -> Result<Renderer> {
        let _span = self.gpu().profiler.span("build renderer");
        let gpu = self.gpu();
        Ok(gpu.attempt(|| Renderer::new(gpu, self.grid(), self.materials(), quality))?)
    }
}
