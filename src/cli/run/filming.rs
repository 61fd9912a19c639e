//! `--record`: an animation of the run.

use std::f32::consts::TAU;
use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use zandbak::glam::{Quat, Vec3};
use zandbak::internal::formats::Outputs;
use zandbak::internal::formats::recording::{self, Recording};
use zandbak::{Sandbox, TICKS_PER_SEC, View, Viewpoint};

use super::output::{Ending, Output, next_multiple};

/// From a beest to the camera that follows it, in its own radii.
const FOLLOW_FROM: Vec3 = Vec3::new(1.3, 0.8, 3.0);
/// How long that camera takes to catch up, so that it does not bob with each step.
const FOLLOW_LAG_SECS: f32 = 0.4;

#[derive(Args)]
#[command(next_help_heading = "Recording")]
pub struct FilmOptions {
    /// Write an animation: .gif or .png, or with ffmpeg .mp4, .mov, .mkv or .webm
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Ticks between frames
    #[arg(long, value_name = "N", default_value = "2", requires = "record")]
    record_every: NonZeroU64,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = 30, requires = "record")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=240))]
    record_fps: u16,
    /// How the camera moves
    #[arg(
        long,
        value_name = "NAME",
        default_value = "fixed",
        ignore_case = true,
        requires = "record"
    )]
    record_camera: CameraMove,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum CameraMove {
    /// Not at all
    Fixed,
    /// Once round its target in --ticks
    Orbit,
    /// Beside the first beest
    Follow,
}

impl FilmOptions {
    pub fn claim(&self, outputs: &mut Outputs) -> Result<()> {
        let extensions: Vec<_> = recording::extensions().collect();
        self.record.iter().try_for_each(|path| outputs.file(path, &extensions))
    }

    pub fn start(
        &self,
        sandbox: &Sandbox,
        view: &View,
        ticks: &RangeInclusive<u64>,
    ) -> Result<Option<Film<'_>>> {
        let Some(path) = &self.record else { return Ok(None) };
        let can_follow = self.record_camera != CameraMove::Follow || !sandbox.beests().is_empty();
        ensure!(can_follow, "--record-camera follow: this world has no beest to follow");
        Ok(Some(Film {
            options: self,
            recording: Some(Recording::create(path, view.resolution, self.record_fps)?),
            view: view.clone(),
            ticks: ticks.clone(),
            followed: None,
        }))
    }
}

pub struct Film<'a> {
    options: &'a FilmOptions,
    /// None once it has failed, which frees the disk for the save.
    recording: Option<Recording>,
    view: View,
    ticks: RangeInclusive<u64>,
    /// Where the following camera was for the last frame.
    followed: Option<Viewpoint>,
}

impl Film<'_> {
    fn viewpoint(&mut self, sandbox: &Sandbox) -> Viewpoint {
        let fixed @ Viewpoint { eye, target } = sandbox.viewpoint(&self.view);
        let period = self.options.record_every.get() as f32;
        match (self.options.record_camera, sandbox.beests().first()) {
            (CameraMove::Fixed, _) => fixed,
            (CameraMove::Orbit, _) => {
                // One frame short of a whole turn, so that it loops.
                let (first, last) = self.ticks.clone().into_inner();
                let turns = (sandbox.tick() - first) as f32 / ((last - first) as f32 + period);
                Viewpoint {
                    eye: target + Quat::from_rotation_y(TAU * turns) * (eye - target),
                    target,
                }
            }
            (CameraMove::Follow, Some(beest)) => {
                let centre = beest.position().as_vec3();
                let catch_up = 1.0 - (-period / TICKS_PER_SEC as f32 / FOLLOW_LAG_SECS).exp();
                let target =
                    self.followed.map_or(centre, |last| last.target.lerp(centre, catch_up));
                let eye = target + FOLLOW_FROM * beest.reach() as f32;
                *self.followed.insert(Viewpoint { eye, target })
            }
            (CameraMove::Follow, None) => self.followed.unwrap_or(fixed),
        }
    }
}

impl Output for Film<'_> {
    fn next_stop_after(&self, tick: u64) -> Option<u64> {
        let first = *self.ticks.start();
        next_multiple(self.options.record_every, tick - first)?.checked_add(first)
    }

    fn at_stop(&mut self, sandbox: &mut Sandbox) -> Result<()> {
        if (sandbox.tick() - self.ticks.start()) % self.options.record_every == 0 {
            let view = View { viewpoint: Some(self.viewpoint(sandbox)), ..self.view.clone() };
            let frame = sandbox.render(&view)?.color;
            let pushed = self.recording.iter_mut().try_for_each(|recording| recording.push(&frame));
            pushed.inspect_err(|_| self.recording = None)?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &mut Sandbox, _: Ending) -> Result<()> {
        self.recording.map_or(Ok(()), Recording::finish)
    }
}
