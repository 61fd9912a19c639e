//! The picture of the world behind the panels. It is drawn again only when it would differ.

use std::time::{Duration, Instant};

use glam::UVec2;
use imgui::{TextureId, Ui};
use zandbak_compute::Commands;
use zandbak_compute::gpu::Texture;

use super::editor::Editor;
use super::gui::Gui;
use crate::{Gpu, View};

/// A picture that was drawn with fewer pixels, for speed, gets all of them once it is still this long.
const SHARPEN_AFTER: Duration = Duration::from_millis(700);

pub struct Canvas {
    texture: Texture,
    id: TextureId,
    /// What was asked for, and the session's revision then.
    shown: Option<(View, u64)>,
    sharpen_at: Option<Instant>,
    gpu: Gpu,
}

impl Canvas {
    pub fn new(gpu: &Gpu, gui: &mut Gui) -> Self {
        let texture = texture(gpu, UVec2::ONE, gui);
        let id = gui.adopt(None, texture.view());
        Self { texture, id, shown: None, sharpen_at: None, gpu: gpu.clone() }
    }

    /// Puts it behind every panel.
    pub fn show(&self, ui: &Ui) {
        ui.get_background_draw_list().add_image(self.id, [0.0; 2], ui.io().display_size).build();
    }

    pub fn invalidate(&mut self) {
        self.shown = None;
    }

    pub fn is_behind(&self, view: &View, revision: u64, now: Instant) -> bool {
        !self.shows(view, revision) || self.sharpen_at.is_some_and(|at| now >= at)
    }

    pub fn next_sharpening(&self) -> Option<Instant> {
        self.sharpen_at
    }

    /// Records the picture, if it is behind. If that fails, the last one stays.
    pub fn paint(
        &mut self,
        commands: &mut Commands,
        editor: &mut Editor,
        gui: &mut Gui,
        view: View,
    ) {
        let (revision, now) = (editor.session.revision(), Instant::now());
        if !self.is_behind(&view, revision, now) {
            return;
        }
        if view.resolution != UVec2::new(self.texture.width(), self.texture.height()) {
            self.texture = texture(&self.gpu, view.resolution, gui);
            gui.adopt(Some(self.id), self.texture.view());
        }
        let is_new = !self.shows(&view, revision);
        let drawn =
            View { render_scale: if is_new { view.render_scale } else { 1.0 }, ..view.clone() };
        let outcome = editor.session.observe().draw(commands, &drawn, self.texture.view());
        editor.notices.report(outcome);
        editor.timings.count(commands, editor.session.sandbox());
        if let Some(film) = editor.film.as_mut().filter(|_| is_new) {
            film.expose(commands, &self.texture, editor.session.sandbox().tick());
        }
        self.sharpen_at = (drawn.render_scale < 1.0).then(|| Instant::now() + SHARPEN_AFTER);
        self.shown = Some((view, revision));
    }

    fn shows(&self, view: &View, revision: u64) -> bool {
        self.shown.as_ref().is_some_and(|shown| (&shown.0, shown.1) == (view, revision))
    }
}

fn texture(gpu: &Gpu, size: UVec2, gui: &Gui) -> Texture {
    use wgpu::TextureUsages as Usages;
    gpu.texture(&wgpu::TextureDescriptor {
        label: Some("picture"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: gui.picture_format(),
        usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
        view_formats: &[],
    })
}
