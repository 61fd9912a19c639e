//! What the passes share besides the maps and the targets: the scene, each code's look, the rods,
//! the hour's palette, and small functions.

mod looks;
mod rod;
mod scene;
mod sun;

use bytemuck::Zeroable;
use glam::{Mat4, Vec3, Vec4};
use wgpu::{BindingResource, BufferUsages};
use zandbak_compute::PassContext;
use zandbak_compute::gpu::{WgslStruct, WgslType};
use zandbak_compute::{Buffer, Commands, Gpu, Materials, Part, part, wgsl_struct};

pub(crate) use looks::LOOKS;
use rod::PackedRod;
pub(crate) use rod::ROD;
pub(crate) use scene::SCENE;
use scene::SceneUniform;

use crate::instances::Instances;
use crate::{CameraUniform, Scene};

/// `cube_corner` and `COLLAPSED`.
pub(crate) const SHAPES: Part = part!("shapes.wgsl");
/// The vertices of `cube_corner`.
pub(crate) const CUBE_VERTICES: u32 = 14;
/// The type of `daylight`.
pub(crate) const DAYLIGHT: Part = Part::Struct(Daylight::layout);

wgsl_struct! {
    /// The hour's palette, which the daylight pass mixes.
    struct Daylight {
        /// The light of the sun or the moon, and in `w` how far into the night it is.
        key: Vec4,
        zenith: Vec4,
        horizon: Vec4,
        /// What the sky adds around the sun.
        glow: Vec4,
        /// The light from the whole sky, and from the sand.
        fill: Vec4,
        bounce: Vec4,
        cloud: Vec4,
    }
}

/// The resources behind [`SCENE`], [`LOOKS`], [`ROD`] and [`DAYLIGHT`].
pub(crate) struct Common {
    pub rods: Instances<PackedRod>,
    camera: Buffer,
    scene: Buffer,
    looks: Buffer,
    daylight: Buffer,
    smoothly: wgpu::Sampler,
    is_nearer: wgpu::Sampler,
    landscape_color: Vec3,
}

impl Common {
    pub fn new(gpu: &Gpu, materials: &Materials) -> Self {
        let sampler = |label, compare| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some(label),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare,
                ..Default::default()
            })
        };
        let layout = Daylight::declaration() + &Daylight::name();
        let usage = BufferUsages::STORAGE | BufferUsages::UNIFORM;
        Self {
            rods: Instances::new(gpu, "rods"),
            camera: gpu.uniform("camera", &CameraUniform::zeroed()),
            scene: gpu.uniform("scene", &SceneUniform::zeroed()),
            looks: gpu.storage_from("looks", &looks::table(materials)),
            daylight: gpu.buffer("daylight", layout, size_of::<Daylight>() as u64, usage),
            smoothly: sampler("smoothly", None),
            is_nearer: sampler("is nearer", Some(wgpu::CompareFunction::LessEqual)),
            landscape_color: looks::landscape_color(materials),
        }
    }

    pub fn bindings(&self) -> Vec<(&str, BindingResource<'_>)> {
        vec![
            ("rods", self.rods.buffer.binding()),
            ("camera", self.camera.binding()),
            ("scene", self.scene.binding()),
            ("looks", self.looks.binding()),
            ("daylight", self.daylight.binding()),
            ("smoothly", BindingResource::Sampler(&self.smoothly)),
            ("is_nearer", BindingResource::Sampler(&self.is_nearer)),
        ]
    }

    /// Describes `scene` to the shaders, and returns the projection of its shadow map.
    pub fn upload(
        &mut self,
        shop: &PassContext,
        commands: &mut Commands,
        scene: &Scene,
        shadow_side: u32,
    ) -> Mat4 {
        let uniform = SceneUniform::new(scene, &shop.grid, shadow_side, self.landscape_color);
        let camera = scene.camera.uniform(shop.grid.size());
        commands.upload(&self.scene, 0, bytemuck::bytes_of(&uniform));
        commands.upload(&self.camera, 0, bytemuck::bytes_of(&camera));
        self.rods.upload(&shop.gpu, commands, scene.rods.iter().map(Into::into));
        uniform.shadow_from_world
    }
}
