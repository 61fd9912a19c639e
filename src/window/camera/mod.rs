//! The camera, and the four ways to move it.

mod walker;

use std::f32::consts::{FRAC_PI_2, PI};
use std::time::Instant;

use glam::{EulerRot, Quat, UVec2, Vec2, Vec3};
use zandbak_render::Camera;

pub use walker::Walker;

use crate::{Sandbox, View, Viewpoint};

const STEEPEST: f32 = FRAC_PI_2 - 0.01;
/// In cells: how near to and how far from a thing the eye can zoom, and how low it can go.
const NEAREST: f32 = 3.0;
const FARTHEST: f32 = 50_000.0;
const LOWEST: f32 = 0.5;
/// In a slow frame the camera moves no further than it would in this time.
const LONGEST_STEP_SECS: f32 = 0.25;
/// How far from the picture's middle, as a share of its size, still counts as near it.
pub const NEAR_MIDDLE: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Orbit,
    Fly,
    Walk,
    /// The beest with this index.
    Follow(usize),
}

/// What the held keys ask for.
#[derive(Clone, Copy, Default)]
pub struct Steering {
    /// To the right, up and forward.
    pub heading: Vec3,
    pub is_fast: bool,
}

pub struct Rig {
    eye: Vec3,
    /// In radians: to the left of `-z`, and above the horizon.
    yaw: f32,
    pitch: f32,
    /// To the target.
    distance: f32,
    mode: Mode,
    walker: Option<Walker>,
    moved_at: Instant,
}

impl Mode {
    /// The one after it, in a world with this many beests.
    pub fn next(self, beests: usize) -> Self {
        match self {
            Self::Orbit => Self::Fly,
            Self::Fly => Self::Walk,
            Self::Walk if beests > 0 => Self::Follow(0),
            Self::Follow(beest) if beest + 1 < beests => Self::Follow(beest + 1),
            Self::Walk | Self::Follow(_) => Self::Orbit,
        }
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Orbit => "Orbit: right drag turns, middle drag pans, the wheel zooms",
            Self::Fly => "Fly: W A S D move, Q and E go down and up, right drag looks",
            Self::Walk => "Walk: W A S D move, Space jumps, right drag looks",
            Self::Follow(_) => "Following a beest: right drag turns, the wheel zooms",
        }
    }
}

impl Rig {
    /// At the world's own viewpoint or, if it has none, one that shows all of it.
    pub fn at_start(sandbox: &Sandbox, resolution: UVec2) -> Self {
        Self::orbiting(sandbox.viewpoint(&View { resolution, ..View::default() }))
    }

    pub fn frame(&mut self, sandbox: &Sandbox, resolution: UVec2) {
        let aspect = resolution.x as f32 / resolution.y as f32;
        *self = Self::orbiting(Viewpoint::framing(sandbox.size(), aspect));
    }

    fn orbiting(Viewpoint { eye, target }: Viewpoint) -> Self {
        let forward = (target - eye).normalize_or(Vec3::NEG_Z);
        Self {
            eye,
            yaw: (-forward.x).atan2(-forward.z),
            pitch: forward.y.asin().clamp(-STEEPEST, STEEPEST),
            distance: eye.distance(target).clamp(NEAREST, FARTHEST),
            mode: Mode::Orbit,
            walker: None,
            moved_at: Instant::now(),
        }
    }

    pub fn viewpoint(&self) -> Viewpoint {
        Viewpoint { eye: self.eye, target: self.eye + self.forward() * self.distance }
    }

    /// From the eye to the target.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// A walker starts at `landing`, or else at the target.
    pub fn set_mode(&mut self, mode: Mode, sandbox: &Sandbox, landing: Option<Vec3>) {
        let landing = landing.unwrap_or(self.viewpoint().target);
        self.walker = (mode == Mode::Walk).then(|| Walker::new(landing, sandbox.size()));
        self.mode = mode;
        match mode {
            Mode::Walk => (self.pitch, self.distance) = (-0.15, 60.0),
            Mode::Follow(index) => {
                let reach = sandbox.beests().get(index).map(|beest| beest.reach() as f32);
                (self.pitch, self.distance) =
                    (-0.3, reach.map_or(self.distance, |reach| 4.0 * reach));
            }
            Mode::Orbit | Mode::Fly => {}
        }
    }

    pub fn stop_following(&mut self) {
        if let Mode::Follow(_) = self.mode {
            self.mode = Mode::Orbit;
        }
    }

    pub fn walker_mut(&mut self) -> Option<&mut Walker> {
        self.walker.as_mut()
    }

    /// Orbits `pivot`, or looks around, for a drag of this many pixels.
    pub fn turn(&mut self, pixels: Vec2, pivot: Vec3, lens: &Camera) {
        let (pivot, radians) = match self.mode {
            Mode::Orbit => (pivot, pixels * PI / lens.resolution.y as f32),
            Mode::Follow(_) => (self.viewpoint().target, pixels * PI / lens.resolution.y as f32),
            Mode::Fly | Mode::Walk => (self.eye, pixels * 2.0 / lens.focal_pixels()),
        };
        let offset = self.attitude().inverse() * (self.eye - pivot);
        let pitch = self.pitch;
        self.yaw -= radians.x;
        self.pitch = (pitch - radians.y).clamp(-STEEPEST, STEEPEST);
        if (pivot + self.attitude() * offset).y < LOWEST.min(self.eye.y) {
            self.pitch = pitch;
        }
        self.eye = pivot + self.attitude() * offset;
    }

    /// Slides so that `grip` moves by this many pixels.
    pub fn pan(&mut self, pixels: Vec2, grip: Vec3, lens: &Camera) {
        let shift = Vec3::new(-pixels.x, pixels.y, 0.0) * self.depth_of(grip) / lens.focal_pixels();
        self.shift(self.attitude() * shift);
    }

    /// The same, as far as `anchor` stays near the middle of the picture.
    pub fn pan_in_view(&mut self, pixels: Vec2, anchor: Vec3, lens: &Camera) {
        let offset = self.attitude().inverse() * (anchor - self.eye);
        let aside = Vec2::new(offset.x, -offset.y) * lens.focal_pixels() / self.depth_of(anchor);
        let farthest = (lens.resolution.as_vec2() * NEAR_MIDDLE).max(aside.abs());
        self.pan((aside + pixels).clamp(-farthest, farthest) - aside, anchor, lens);
    }

    /// Closes this share of the way to a point, roughly. A negative one backs away.
    pub fn zoom(&mut self, amount: f32, towards: Vec3) {
        let scaled =
            |distance: f32| (distance * (-amount).exp()).clamp(NEAREST.min(distance), FARTHEST);
        if let Mode::Follow(_) = self.mode {
            self.distance = scaled(self.distance);
            return;
        }
        let (way, distance) = (towards - self.eye).normalize_and_length();
        // From inside a thing, or up against it, the wheel must still get somewhere.
        let (way, distance) = if distance < NEAREST && amount < 0.0 {
            (self.forward(), 20.0)
        } else {
            (way, distance)
        };
        self.shift(way * (distance - scaled(distance)));
        self.distance = self.depth_of(towards).min(FARTHEST);
    }

    /// Moves by what has happened since the last call. It follows a beest as that is drawn, with `lag`.
    pub fn advance(&mut self, steering: &Steering, sandbox: &Sandbox, lag: f32) {
        let elapsed = std::mem::replace(&mut self.moved_at, Instant::now()).elapsed();
        let secs = elapsed.as_secs_f32().min(LONGEST_STEP_SECS);
        let level = Quat::from_rotation_y(self.yaw);
        let heading = steering.heading * Vec3::new(1.0, 1.0, -1.0);
        let haste = if steering.is_fast { 3.0 } else { 1.0 };
        if let Some(walker) = &mut self.walker {
            walker.advance(Steering { heading: level * heading, ..*steering }, secs);
            self.eye = walker.eye();
        } else if self.mode == Mode::Fly {
            let way = self.attitude() * heading.with_y(0.0) + Vec3::Y * heading.y;
            let speed = (sandbox.size().max_element() as f32 / 4.0).max(20.0);
            self.shift(way.normalize_or_zero() * speed * haste * secs);
        } else if heading != Vec3::ZERO {
            self.shift(
                (level * heading).normalize() * (0.6 * self.distance).max(20.0) * haste * secs,
            );
        } else if let Mode::Follow(index) = self.mode {
            match sandbox.lagging_beests(lag).nth(index) {
                Some(beest) => {
                    self.eye = beest.position().as_vec3() - self.forward() * self.distance
                }
                None => self.mode = Mode::Orbit,
            }
        }
    }

    /// Whether it would move even if nothing else happened.
    pub fn is_moving(&self, steering: &Steering) -> bool {
        steering.heading != Vec3::ZERO || self.walker.as_ref().is_some_and(Walker::is_moving)
    }

    /// A walker goes only where its feet take it, and moving lets go of a beest.
    fn shift(&mut self, by: Vec3) {
        if self.walker.is_none() && by != Vec3::ZERO {
            let lowest = Vec3::splat(-FARTHEST).with_y(LOWEST.min(self.eye.y));
            self.eye = (self.eye + by).min(Vec3::splat(FARTHEST)).max(lowest);
            self.stop_following();
        }
    }

    fn depth_of(&self, point: Vec3) -> f32 {
        (point - self.eye).dot(self.forward()).max(NEAREST)
    }

    fn attitude(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }

    fn forward(&self) -> Vec3 {
        self.attitude() * Vec3::NEG_Z
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turning_and_zooming_keep_the_point_under_the_cursor() {
        let lens = |rig: &Rig| Camera::new(rig.eye, rig.viewpoint().target, UVec2::new(800, 600));
        let start = Viewpoint { eye: Vec3::new(90.0, 70.0, 120.0), target: Vec3::splat(20.0) };
        let (mut rig, pixel) = (Rig::orbiting(start), Vec2::new(610.0, 420.0));
        assert!(rig.viewpoint().target.distance(start.target) < 0.01);
        let grip = rig.eye + lens(&rig).ray(pixel) * 80.0;
        let miss = |rig: &Rig, pixel| (grip - rig.eye).normalize().distance(lens(rig).ray(pixel));

        rig.turn(Vec2::new(130.0, 40.0), grip, &lens(&rig));
        rig.zoom(0.5, grip);
        assert!(miss(&rig, pixel) < 1e-3 && rig.eye.distance(grip) < 50.0);
        rig.pan(Vec2::new(-70.0, 25.0), grip, &lens(&rig));
        assert!(miss(&rig, pixel + Vec2::new(-70.0, 25.0)) < 1e-3);
    }
}
