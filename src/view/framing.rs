//! The viewpoint of a world that names none.

use anyhow::{Result, ensure};
use glam::{BVec3, UVec2, UVec3, Vec2, Vec3};

use super::{Camera, View};
use crate::Viewpoint;

/// From the world towards the eye: low enough to see the horizon, with the afternoon sun to the left.
const TOWARD_EYE: Vec3 = Vec3::new(0.5, 0.31, 0.81);
/// The share of the image's width and height that the world may fill.
const FILL: f32 = 0.94;

impl Viewpoint {
    /// A view of the whole of a world of this size, in an image `aspect` times as wide as high.
    pub fn framing(size: UVec3, aspect: f32) -> Self {
        let target = size.as_vec3() / 2.0;
        let [right, up, forward] = Camera::new(TOWARD_EYE, Vec3::ZERO, UVec2::ONE).axes();
        let spread = Vec2::new(aspect, 1.0) * (Camera::FOV_Y_DEG.to_radians() / 2.0).tan() * FILL;
        let distance_for = |corner: u8| {
            let is_high = BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            let offset = Vec3::select(is_high, target, -target);
            let aside = Vec2::new(offset.dot(right), offset.dot(up)).abs();
            (aside / spread).max_element() - offset.dot(forward)
        };
        let distance = (0..8).map(distance_for).fold(0.0, f32::max).min(View::MAX_REACH / 2.0);
        Self { eye: target - forward * distance, target }
    }

    pub(super) fn check_reach(&self) -> Result<()> {
        let reach = View::MAX_REACH;
        for (name, point) in [("eye", self.eye), ("target", self.target)] {
            ensure!(
                point.abs().cmple(Vec3::splat(reach)).all(),
                "the camera's {name} must be within {reach} cells of the origin, not at {point}"
            );
        }
        Ok(())
    }
}
