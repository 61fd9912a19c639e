//! What all the passes share: the frame's uniform, each code's look, and noise.

mod looks;
mod sun;

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use zandbak_compute::gpu::{Bindings, WgslStruct};
use zandbak_compute::grid::CHUNK_SIDE;
use zandbak_compute::{
    Buffer, Commands, Gpu, Grid, Materials, Part, wgsl, wgsl_constants, wgsl_struct,
};

pub(crate) use looks::{LOOKS, pack_color};
use sun::{POLE, ShadowBox};

use crate::maps::{gas_block, lamp_block};
use crate::{CAMERA, CameraUniform, Scene};

/// `camera`, `scene`, the preset's overrides and noise. They take bindings 19 to 21.
pub(crate) const SCENE: Part = Part::All(&[
    CAMERA,
    Part::Struct(SceneUniform::layout),
    wgsl_constants!(POLE_Y: f32 = POLE.y, POLE_Z: f32 = POLE.z),
    wgsl!("scene.wgsl"),
    wgsl!("noise.wgsl"),
]);

/// The wind, in cells a second, that lifts as much dust as a scene should usually have.
const DUSTY_WIND: f32 = 140.0;
/// Haze hides about half of what is this far away, or this many of the world's widths.
const HAZE_CELLS: f32 = 3400.0;
const HAZE_WORLDS: f32 = 6.0;
/// The shadow map reaches this share of the world's width past each side.
const APRON_SHARE: f32 = 0.09;

wgsl_struct! {
    struct SceneUniform {
        shadow_from_world: Mat4,
        /// Towards the sun by day, and the moon by night.
        key_direction: Vec3,
        time_secs: f32,
        sun_direction: Vec3,
        /// The longer side of a texel of the shadow map, in cells.
        shadow_texel: f32,
        moon_direction: Vec3,
        dustiness: f32,
        /// The world's size, rounded up to whole chunks.
        stored_size: Vec3,
        /// How far the dust has travelled.
        blown: f32,
        landscape_color: Vec3,
        haze_distance: f32,
        wind_heading: Vec2,
        shadow_per_cell: Vec2,
        gas_block: f32,
        lamp_block: f32,
        debug_view: u32,
        /// How far out from the world the landscape casts shadows.
        apron_width: f32,
    }
}

/// The resources behind [`SCENE`] and [`LOOKS`].
pub(crate) struct Common {
    grid: Grid,
    camera: Buffer,
    scene: Buffer,
    looks: Buffer,
    smoothly: wgpu::Sampler,
    landscape_color: Vec3,
}

impl Common {
    pub fn new(gpu: &Gpu, grid: &Grid, materials: &Materials) -> Self {
        Self {
            grid: grid.clone(),
            camera: gpu.uniform::<CameraUniform>("camera", &bytemuck::Zeroable::zeroed()),
            scene: gpu.uniform::<SceneUniform>("scene", &bytemuck::Zeroable::zeroed()),
            looks: gpu.storage_from("looks", &looks::table(materials)),
            smoothly: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("smoothly"),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            landscape_color: looks::landscape_color(materials),
        }
    }

    /// The grid's bindings and these, followed by `own`.
    pub fn bindings<'a>(&'a self, own: &Bindings<'a>) -> Vec<(&'a str, wgpu::BindingResource<'a>)> {
        let shared = [
            ("camera", self.camera.binding()),
            ("scene", self.scene.binding()),
            ("looks", self.looks.binding()),
            ("smoothly", wgpu::BindingResource::Sampler(&self.smoothly)),
        ];
        self.grid.bindings(&[&shared, own].concat())
    }

    /// Describes `scene` to the shaders, and returns the projection of its shadow map.
    pub fn upload(&self, commands: &mut Commands, scene: &Scene, shadow_side: u32) -> Mat4 {
        let size = self.grid.size();
        let (sun_direction, moon_direction) = sun::sun_and_moon(scene.hour);
        let key_direction = sun::key_light(sun_direction, moon_direction);
        let apron_width = size.xz().min_element() as f32 * APRON_SHARE;
        let shadow = ShadowBox::around(size, apron_width, scene.rods, key_direction);
        let wind = scene.wind.xz();
        let uniform = SceneUniform {
            shadow_from_world: shadow.clip_from_world,
            key_direction,
            time_secs: scene.time_secs,
            sun_direction,
            shadow_texel: shadow.extent.max_element() / shadow_side as f32,
            moon_direction,
            dustiness: (wind.length() / DUSTY_WIND).min(2.5),
            stored_size: (self.grid.chunks() * CHUNK_SIDE).as_vec3(),
            blown: wind.length() * scene.time_secs / 2.0,
            landscape_color: self.landscape_color,
            haze_distance: HAZE_CELLS.max(HAZE_WORLDS * size.max_element() as f32),
            wind_heading: wind.normalize_or(Vec2::X),
            shadow_per_cell: shadow.extent.recip(),
            gas_block: gas_block(&self.grid) as f32,
            lamp_block: lamp_block(&self.grid) as f32,
            debug_view: scene.debug as u32,
            apron_width,
        };
        commands.upload(&self.scene, 0, bytemuck::bytes_of(&uniform));
        commands.upload(&self.camera, 0, bytemuck::bytes_of(&scene.camera.uniform(size)));
        shadow.clip_from_world
    }
}
