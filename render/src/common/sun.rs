//! Where the sun and the moon are, and the box that their shadows are drawn in.

use std::f32::consts::TAU;

use glam::camera::rh::proj::directx;
use glam::camera::rh::view;
use glam::{BVec3, Mat4, Quat, UVec3, Vec2, Vec3};

use crate::Rod;

/// The sky turns about this axis, as it does at a latitude of 37°.
pub(super) const POLE: Vec3 = Vec3::new(0.0, 0.6, -0.8);
/// The moon is nearly full: it is up by dusk, and down before dawn.
const MOON_LEAD_HOURS: f32 = 12.6;
/// It keeps a lower path than the sun, so that its light rakes the dunes.
const MOON_SOUTHING: f32 = 0.4;
/// Once the sun's `y` is below this it gives no light, and the moon casts the shadows.
const DUSK_HEIGHT: f32 = -0.025;
/// Cells of empty shadow map around the world, so that whatever lies past it is lit.
const MARGIN: f32 = 4.0;

/// The unit vectors towards each.
pub(super) fn sun_and_moon(hour: f32) -> (Vec3, Vec3) {
    let at = |hour: f32| Quat::from_axis_angle(POLE, (6.0 - hour) / 24.0 * TAU) * Vec3::X;
    (at(hour), (at(hour + MOON_LEAD_HOURS) - POLE * MOON_SOUTHING).normalize())
}

/// The one of the two that casts shadows.
pub(super) fn key_light(sun: Vec3, moon: Vec3) -> Vec3 {
    if sun.y > DUSK_HEIGHT { sun } else { moon }
}

/// An orthographic view from the light that holds everything that casts a shadow.
pub(super) struct ShadowBox {
    pub clip_from_world: Mat4,
    /// Its width and height in cells.
    pub extent: Vec2,
}

impl ShadowBox {
    pub fn around(world_size: UVec3, rods: &[Rod], toward_light: Vec3) -> Self {
        let light_from_world = view::look_to_mat4(Vec3::ZERO, -toward_light, Vec3::Y);
        let corners = (0..8).map(|corner| {
            let is_high = BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            Vec3::select(is_high, world_size.as_vec3(), Vec3::ZERO)
        });
        let points = corners.chain(rods.iter().flat_map(|rod| [rod.from, rod.to]));
        let (low, high) = points
            .map(|point| light_from_world.transform_point3(point))
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let margin = MARGIN + (high - low) / 100.0;
        let (low, high) = (low - margin, high + margin);
        let projection = directx::orthographic(low.x, high.x, low.y, high.y, -high.z, -low.z);
        Self { clip_from_world: projection * light_from_world, extent: (high - low).truncate() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sun_rises_along_x_and_the_moon_lights_midnight() {
        let sun = |hour| sun_and_moon(hour).0;
        assert!(sun(6.0).abs_diff_eq(Vec3::X, 1e-5) && sun(18.0).abs_diff_eq(Vec3::NEG_X, 1e-5));
        assert!(sun(12.0).abs_diff_eq(Vec3::new(0.0, 0.8, 0.6), 1e-5));
        let (sun, moon) = sun_and_moon(0.0);
        assert!(sun.y < 0.0 && key_light(sun, moon).y > 0.4);
    }
}
