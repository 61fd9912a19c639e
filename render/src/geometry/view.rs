//! One description for both views that geometry is drawn from: the camera's and the sun's.

use bytemuck::Zeroable;
use glam::{IVec3, Mat4, UVec2, UVec3, Vec2, Vec3, Vec4};
use zandbak_compute::{Module, wgsl, wgsl_struct};

use crate::{Camera, Slice};

pub(super) const MODULE: Module = wgsl!("view.wgsl").with(|_, out| {
    out.structure::<ViewUniform>();
});

wgsl_struct! {
    pub(super) struct ViewUniform {
        /// Takes a position less `origin`.
        clip_from_relative: Mat4,
        /// These take `(x, y, 1, 0)` in pixels to that pixel's ray.
        start_from_pixel: Mat4,
        heading_from_pixel: Mat4,
        /// The eye with a `w` of 1, or the direction to the sun with a `w` of 0.
        viewer: Vec4,
        origin: Vec3,
        /// A cell is this many pixels wide where clip space's `w` is 1.
        focal_pixels: f32,
        shown_min: IVec3,
        width: u32,
        shown_max: IVec3,
        height: u32,
        /// The layer of cells that a slice lays bare, if there is one.
        cap_min: IVec3,
        padding_0: u32,
        cap_max: IVec3,
        padding_1: u32,
    }
}

impl ViewUniform {
    pub fn of_camera(camera: &Camera, world_size: UVec3) -> Self {
        let seen = camera.uniform(world_size);
        Self {
            clip_from_relative: seen.clip_from_relative,
            start_from_pixel: Mat4 { z_axis: seen.eye.extend(0.0), ..Mat4::ZERO },
            heading_from_pixel: seen.heading_from_pixel,
            viewer: seen.eye.extend(1.0),
            origin: seen.eye,
            focal_pixels: seen.focal_pixels,
            ..Self::framed(camera.resolution, camera.slice, world_size)
        }
    }

    pub fn of_light(
        clip_from_world: Mat4,
        resolution: UVec2,
        slice: Option<Slice>,
        world_size: UVec3,
    ) -> Self {
        let world_from_clip = clip_from_world.inverse();
        let step = Vec2::new(2.0, -2.0) / resolution.as_vec2();
        let (across, down) = (world_from_clip.x_axis * step.x, world_from_clip.y_axis * step.y);
        let corner = world_from_clip * Vec4::new(-1.0, 1.0, 0.0, 1.0);
        let heading = world_from_clip.z_axis.normalize();
        Self {
            clip_from_relative: clip_from_world,
            start_from_pixel: Mat4::from_cols(across, down, corner, Vec4::ZERO),
            heading_from_pixel: Mat4 { z_axis: heading, ..Mat4::ZERO },
            viewer: -heading,
            origin: Vec3::ZERO,
            focal_pixels: (across.length() * down.length()).sqrt().recip(),
            ..Self::framed(resolution, slice, world_size)
        }
    }

    fn framed(resolution: UVec2, slice: Option<Slice>, world_size: UVec3) -> Self {
        let (shown_min, shown_max) = Slice::shown(slice, world_size);
        let (cut_below, cut_above) =
            (shown_min.cmpgt(IVec3::ZERO), shown_max.cmplt(world_size.as_ivec3()));
        let cap_min = IVec3::select(cut_above, shown_max - 1, shown_min).max(shown_min);
        let cap_max = IVec3::select(cut_below, shown_min + 1, shown_max).min(shown_max);
        let cap_max = if (cut_below | cut_above).any() { cap_max } else { cap_min };
        let (width, height) = resolution.into();
        Self { shown_min, shown_max, cap_min, cap_max, width, height, ..Zeroable::zeroed() }
    }
}
