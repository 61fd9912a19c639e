//! The picture of the world behind the panels. It is drawn again only when it would differ.

use std::time::{Duration, Instant};

use anyhow::Result;
use glam::{UVec2, UVec3};
use imgui::{TextureId, Ui};
use zandbak_compute::gpu::Texture;

use super::editor::Editor;
use super::exports::film;
use super::gui::Gui;
use super::session::Session;
use crate::{Gpu, Quality, View};

/// A picture that was drawn with fewer pixels, for speed, gets all of them once it is still this long.
const SHARPEN_AFTER: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct Canvas {
    /// There is none before the first picture, or after a failure.
    texture: Option<Texture>,
    id: Option<TextureId>,
    /// What was asked for, and the session's revision then.
    shown: Option<(View, u64)>,
    sharpen_at: Option<Instant>,
    /// What the GPU failed at, which is not worth trying on every frame.
    refused: Option<Demand>,
}

/// What decides the memory and the shaders that a picture needs.
#[derive(PartialEq)]
struct Demand {
    resolution: UVec2,
    quality: Quality,
    world_size: UVec3,
}

impl Demand {
    fn of(view: &View, session: &Session) -> Self {
        let world_size = session.sandbox().size();
        Self { resolution: view.resolution, quality: view.quality, world_size }
    }
}

impl Canvas {
    /// Puts it behind every panel.
    pub fn show(&self, ui: &Ui) {
        if let Some(id) = self.id.filter(|_| self.texture.is_some()) {
            ui.get_background_draw_list().add_image(id, [0.0; 2], ui.io().display_size).build();
        }
    }

    pub fn invalidate(&mut self) {
        (self.shown, self.refused) = (None, None);
    }

    pub fn is_behind(&self, view: &View, session: &Session) -> bool {
        let is_blurred = self.sharpen_at.is_some_and(|at| Instant::now() >= at);
        (!self.shows(view, session) || is_blurred)
            && self.refused != Some(Demand::of(view, session))
    }

    pub fn next_sharpening(&self) -> Option<Instant> {
        self.sharpen_at
    }

    /// Submits the picture. If that fails, the window says why and shows none.
    pub fn paint(&mut self, editor: &mut Editor, gui: &mut Gui, view: View) {
        let outcome = editor.session.gpu().clone().attempt(|| self.try_paint(editor, gui, &view));
        if editor.notices.report_on("picture", outcome).is_some() {
            (self.shown, self.refused) = (Some((view, editor.session.revision())), None);
        } else {
            let refused = Some(Demand::of(&view, &editor.session));
            *self = Self { id: self.id, refused, ..Self::default() };
        }
    }

    fn try_paint(&mut self, editor: &mut Editor, gui: &mut Gui, view: &View) -> Result<()> {
        let is_new = !self.shows(view, &editor.session);
        self.texture.take_if(|old| UVec2::new(old.width(), old.height()) != view.resolution);
        let texture = self.texture.get_or_insert_with(|| {
            let texture = texture(editor.session.gpu(), view.resolution, gui);
            self.id = Some(gui.adopt(self.id, texture.view()));
            texture
        });
        let render_scale = if is_new { view.render_scale } else { 1.0 };
        editor.session.draw(&View { render_scale, ..view.clone() }, texture.view())?;
        self.sharpen_at = (render_scale < 1.0).then(|| Instant::now() + SHARPEN_AFTER);
        if is_new { film::expose(editor, texture) } else { Ok(()) }
    }

    fn shows(&self, view: &View, session: &Session) -> bool {
        self.shown.as_ref().is_some_and(|shown| (&shown.0, shown.1) == (view, session.revision()))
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
