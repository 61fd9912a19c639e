//! The benchmark's rows for a frame. They always give each pass's time.

use anyhow::Result;
use glam::UVec2;

use super::Bench;
use crate::{OpenOptions, Quality, Sandbox, View, World};

/// The window's frame for a small world, which even a software adapter should keep up with.
pub(super) fn small_spout(bench: &mut Bench) -> Result<()> {
    let gpu = bench.gpu.clone();
    let (quality, render_scale) = Quality::for_adapter(&gpu);
    let spout = || Sandbox::new(&gpu, World::open("spout", &OpenOptions::sized([128; 3]))?);
    bench.running_frames(
        "spout 128x128x128 frame, as in a 720p window",
        &spout,
        &View { quality, render_scale, ..View::default() },
    )
}

impl Bench<'_> {
    pub(super) fn frames(
        &mut self,
        name: &str,
        open: &dyn Fn() -> Result<Sandbox>,
        in_window: &View,
    ) -> Result<()> {
        self.running_frames(&format!("{name} frame, as in a 720p window"), open, in_window)?;
        // A software adapter takes seconds over each of the others.
        let qualities =
            if self.gpu.is_software() { &[Quality::default()][..] } else { &Quality::ALL };
        for &quality in qualities {
            let view = View { quality, resolution: UVec2::new(1920, 1080), ..View::default() };
            self.running_frames(&format!("{name} frame, 1080p {quality}"), open, &view)?;
        }
        Ok(())
    }

    /// Each frame is one tick, its faces and its picture.
    fn running_frames(
        &mut self,
        work: &str,
        open: &dyn Fn() -> Result<Sandbox>,
        view: &View,
    ) -> Result<()> {
        let frames = if self.gpu.is_software() { 6 } else { 300 };
        let play =
            |sandbox: &mut Sandbox| sandbox.step(1).and_then(|()| sandbox.draw_offscreen(view));
        let warmed_up = || {
            let mut sandbox = open()?;
            sandbox.step(30)?;
            play(&mut sandbox).map(|()| sandbox)
        };
        let asked_for_passes = self.with_passes;
        self.with_passes |= self.gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        let timed = self
            .job(work, frames, warmed_up, |sandbox| (0..frames).try_for_each(|_| play(sandbox)));
        self.with_passes = asked_for_passes;
        timed
    }
}
