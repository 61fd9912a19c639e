//! Where a sandbox meets the renderer.

use anyhow::{Context, Result};
use glam::UVec2;
use image::RgbImage;
use zandbak_compute::Commands;
use zandbak_compute::units::CELLS_PER_METRE;
use zandbak_render::{Renderer, Scene};

use super::rods::rods_of;
use super::{Camera, Frame, Rod, View};
use crate::{Sandbox, TICKS_PER_SEC, Viewpoint};

/// Waves and clouds start again after this many ticks, about an hour, before a float grows coarse.
const ANIMATION_TICKS: u64 = 1 << 18;

impl Sandbox {
    /// Where `view` is seen from.
    pub fn viewpoint(&self, view: &View) -> Viewpoint {
        let aspect = view.resolution.x.max(1) as f32 / view.resolution.y.max(1) as f32;
        let chosen = view.viewpoint.or(self.state().camera);
        chosen.unwrap_or_else(|| Viewpoint::framing(self.size(), aspect))
    }

    /// The camera of `view`, which gives the ray through each of its pixels.
    pub fn camera(&self, view: &View) -> Result<Camera> {
        view.validate()?;
        let viewpoint = self.viewpoint(view);
        viewpoint.check_reach()?;
        Ok(Camera {
            slice: view.slice,
            ..Camera::new(viewpoint.eye, viewpoint.target, view.resolution)
        })
    }

    /// Draws a frame and reads it back.
    pub fn render(&mut self, view: &View) -> Result<Frame> {
        view.validate()?;
        let canvas = Renderer::canvas(self.gpu(), view.resolution);
        let mut commands = self.gpu().commands("frame");
        self.draw(&mut commands, view, canvas.view())?;
        let renderer = self.renderer(view.quality)?;
        let color = commands.read_texture(&canvas);
        let depth = renderer.read_depth(&mut commands)?;
        let counts = renderer.geometry().counts(&mut commands);
        commands.submit()?;

        let rgb = color.take::<[u8; 4]>()?.into_iter().flat_map(|[r, g, b, _]| [r, g, b]).collect();
        Ok(Frame {
            color: RgbImage::from_raw(view.resolution.x, view.resolution.y, rgb)
                .context("the frame came back with the wrong size")?,
            depth: resized(depth.take()?, view.drawn_resolution(), view.resolution),
            quads_drawn: counts.take()?.quads_drawn,
        })
    }

    /// Draws a frame as the window does, and throws it away. It does not wait for the GPU.
    pub fn draw_offscreen(&mut self, view: &View) -> Result<()> {
        view.validate()?;
        let canvas = Renderer::canvas(self.gpu(), view.resolution);
        let mut commands = self.gpu().commands("frame");
        self.draw(&mut commands, view, canvas.view())?;
        self.keep_in_flight(commands.submit()?)
    }

    /// Records a frame that fills `target`, which may have any colour format. Nothing is waited
    /// for or read back.
    pub fn draw(
        &mut self,
        commands: &mut Commands,
        view: &View,
        target: &wgpu::TextureView,
    ) -> Result<()> {
        let camera = Camera { resolution: view.drawn_resolution(), ..self.camera(view)? };
        let state = self.state();
        let beests = self.lagging_beests(view.lag).flat_map(rods_of);
        let rods: Vec<Rod> = beests.chain(view.rods.iter().copied()).collect();
        let fields = self.field_buffers();
        let scene = Scene {
            camera,
            quality: view.quality,
            debug: view.debug,
            hour: view.hour.unwrap_or(state.sky.hour_at(state.tick)) as f32,
            time_secs: ((state.tick % ANIMATION_TICKS) as f32 - view.lag) / TICKS_PER_SEC as f32,
            tick: state.tick as u32,
            lag: view.lag,
            wind: (state.wind.velocity * CELLS_PER_METRE).as_vec3(),
            air: state.sky.air_at(state.tick),
            contents: self.grid().contents(),
            fields: &fields,
            rods: &rods,
            markers: &view.markers,
        };
        Ok(self.renderer(view.quality)?.draw(commands, &scene, target)?)
    }
}

/// Takes the nearest pixel: an average of two depths is on neither surface.
fn resized(depth: Vec<f32>, from: UVec2, to: UVec2) -> Vec<f32> {
    if from == to {
        return depth;
    }
    let pixels = (0..to.y).flat_map(|y| (0..to.x).map(move |x| UVec2::new(x, y)));
    pixels
        .map(|at| (2 * at + 1) * from / (2 * to))
        .map(|at| depth[(at.y * from.x + at.x) as usize])
        .collect()
}
