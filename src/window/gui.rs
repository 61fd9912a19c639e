//! imgui, between winit and wgpu.
//!
//! It works in the window's own pixels, with its font and style scaled to match. Text is then sharp
//! at any display scale, and no scissor is rounded past the edge of the frame.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use imgui::{Context, Key, Style, TextureId, Ui};
use imgui_wgpu::{RawTextureConfig, RenderData, Renderer, RendererConfig, TextureConfig};
use imgui_winit_support::{HiDpiMode, WinitPlatform};
use winit::event::{Event, MouseScrollDelta, WindowEvent};

use super::clipboard;
use super::input::chord;
use super::panels::theme;
use super::screen::Screen;
use crate::Gpu;

/// The label of its pass, which is the last of a frame.
pub const PASS: &str = "panels";
/// How far imgui scrolls for a notch of the wheel, across and down.
const EMS_PER_NOTCH: [f32; 2] = [2.0, 5.0];
/// The letters of a text field's shortcuts.
const SHORTCUTS: [(&str, Key); 6] =
    [("A", Key::A), ("C", Key::C), ("V", Key::V), ("X", Key::X), ("Y", Key::Y), ("Z", Key::Z)];

/// What the panels want for themselves.
#[derive(Clone, Copy, Default)]
pub struct Claims {
    pub mouse: bool,
    pub keys: bool,
}

pub struct Gui {
    context: Context,
    platform: WinitPlatform,
    renderer: Renderer,
    /// The last layout, ready to draw.
    buffers: Option<RenderData>,
    unscaled: Style,
    scale: f32,
    last_pass: Instant,
    is_srgb: bool,
    gpu: Gpu,
}

impl Gui {
    pub fn new(gpu: &Gpu, screen: &Screen) -> Self {
        let mut context = Context::create();
        context.set_ini_filename(None);
        context.io_mut().config_input_trickle_event_queue = false;
        context.io_mut().config_input_text_cursor_blink = false;
        clipboard::connect(&mut context);
        theme::apply(context.style_mut());
        let mut platform = WinitPlatform::new(&mut context);
        platform.attach_window(context.io_mut(), &screen.window, HiDpiMode::Locked(1.0));
        let is_srgb = screen.format().is_srgb();
        let shaders = if is_srgb { RendererConfig::new() } else { RendererConfig::new_srgb() };
        let config = RendererConfig { texture_format: screen.format(), ..shaders };
        let renderer = Renderer::new(&mut context, &gpu.device, &gpu.queue, config);
        Self {
            unscaled: *context.style(),
            context,
            platform,
            renderer,
            buffers: None,
            scale: 0.0,
            last_pass: Instant::now(),
            is_srgb,
            gpu: gpu.clone(),
        }
    }

    pub fn hear(&mut self, screen: &Screen, event: &WindowEvent) {
        let em = theme::font_pixels(self.scale);
        let io = self.context.io_mut();
        match event {
            WindowEvent::CursorLeft { .. } => io.add_mouse_pos_event([-f32::MAX; 2]),
            // imgui's backend would scroll a whole notch for each pixel.
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
                return io.add_mouse_wheel_event(notches([by.x as f32, by.y as f32], em));
            }
            // A key that is down as the window gains the focus was pressed for another window.
            WindowEvent::KeyboardInput { event, is_synthetic: true, .. }
                if event.state.is_pressed() =>
            {
                return;
            }
            // It knows the keys of Latin layouts only.
            WindowEvent::KeyboardInput { event, .. } => {
                let name = chord::of_event(event, Default::default());
                if let Some(&(_, key)) = SHORTCUTS.iter().find(|it| Some(it.0) == name.as_deref()) {
                    io.add_key_event(key, event.state.is_pressed());
                }
            }
            _ => {}
        }
        let event =
            Event::<()>::WindowEvent { window_id: screen.window.id(), event: event.clone() };
        self.platform.handle_event(self.context.io_mut(), &screen.window, &event);
    }

    /// As of the last layout.
    pub fn claims(&self) -> Claims {
        let io = self.context.io();
        Claims { mouse: io.want_capture_mouse_unless_popup_close, keys: io.want_text_input }
    }

    /// Runs the panels once. It takes no time on the GPU.
    pub fn lay_out(&mut self, screen: &Screen, zoom: f32, panels: impl FnOnce(&Ui)) {
        let chosen = screen.window.scale_factor() as f32 * zoom;
        self.rescale(chosen.min(theme::most_scale(screen.size().as_vec2())));
        let io = self.context.io_mut();
        io.display_size = screen.size().as_vec2().into();
        io.update_delta_time(std::mem::replace(&mut self.last_pass, Instant::now()).elapsed());
        let ui = self.context.new_frame();
        panels(ui);
        self.platform.prepare_render(ui, &screen.window);
        self.context.render();
    }

    /// Draws the last layout over the whole of `target`.
    pub fn draw(&mut self, target: &wgpu::Texture) -> Result<()> {
        // Once a frame has ended, this only hands out the same lists again.
        let lists = self.context.render();
        let Gpu { device, queue, .. } = &self.gpu;
        let buffers = self.renderer.prepare(lists, self.buffers.take(), queue, device);
        let attachment = wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let (mut commands, mut drawn) = (self.gpu.commands(PASS), Ok(()));
        commands.render_pass(PASS, &[Some(attachment)], None, |pass| {
            drawn = self.renderer.split_render(lists, &buffers, pass);
        });
        self.buffers = Some(buffers);
        commands.submit()?;
        Ok(drawn?)
    }

    /// The format in which a picture reaches the screen with its colours unchanged.
    pub fn picture_format(&self) -> wgpu::TextureFormat {
        let plain = wgpu::TextureFormat::Rgba8Unorm;
        if self.is_srgb { plain.add_srgb_suffix() } else { plain }
    }

    /// Lets panels show `view` as `id`, or as a new one.
    pub fn adopt(&mut self, id: Option<TextureId>, view: &wgpu::TextureView) -> TextureId {
        let config = RawTextureConfig { label: Some("picture"), sampler_desc: Default::default() };
        let texture = imgui_wgpu::Texture::from_raw_parts(
            &self.gpu.device,
            &self.renderer,
            Arc::new(view.texture().clone()),
            Arc::new(view.clone()),
            None,
            Some(&config),
            view.texture().size(),
        );
        let Some(id) = id else { return self.renderer.textures.insert(texture) };
        self.renderer.textures.replace(id, texture);
        id
    }

    /// Lets panels show the picture in a file's bytes.
    pub fn load(&mut self, file: &[u8]) -> Result<TextureId> {
        let pixels = image::load_from_memory(file)?.into_rgba8();
        let (width, height) = pixels.dimensions();
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let config =
            TextureConfig { size, format: Some(self.picture_format()), ..Default::default() };
        let texture = imgui_wgpu::Texture::new(&self.gpu.device, &self.renderer, config);
        texture.write(&self.gpu.queue, &pixels, width, height);
        Ok(self.renderer.textures.insert(texture))
    }

    fn rescale(&mut self, scale: f32) {
        let scale = scale.clamp(0.5, 6.0);
        if std::mem::replace(&mut self.scale, scale) == scale {
            return;
        }
        *self.context.style_mut() = self.unscaled;
        self.context.style_mut().scale_all_sizes(scale);
        self.context.fonts().clear();
        self.context.fonts().add_font(&[theme::font(scale)]);
        self.renderer.reload_font_texture(&mut self.context, &self.gpu.device, &self.gpu.queue);
    }
}

/// The turn of the wheel that moves a panel as far as the fingers have moved.
fn notches(pixels: [f32; 2], em: f32) -> [f32; 2] {
    [0, 1].map(|axis| pixels[axis] / (EMS_PER_NOTCH[axis] * em))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panel_scrolls_as_far_as_the_fingers_move() {
        let mut context = Context::create();
        context.set_ini_filename(None);
        context.fonts().add_font(&[theme::font(1.5)]);
        context.fonts().build_alpha8_texture();
        context.io_mut().display_size = [800.0; 2];
        context.io_mut().add_mouse_pos_event([300.0; 2]);
        let mut scrolled = None;
        for pixels in [0.0, 0.0, 0.0, -10.0, -20.0, 0.0] {
            context.io_mut().add_mouse_wheel_event(notches([0.0, pixels], theme::font_pixels(1.5)));
            let ui = context.new_frame();
            scrolled = ui.window("tall").size([600.0; 2], imgui::Condition::Always).build(|| {
                ui.dummy([10.0, 5000.0]);
                ui.scroll_y()
            });
            context.render();
        }
        assert_eq!(scrolled, Some(30.0));
    }
}
