//! What the passes share besides the maps and the targets: the scene, each code's look, the rods,
//! and small functions.

mod looks;
mod rod;
mod scene;
mod sun;

use bytemuck::Zeroable;
use glam::{Mat4, Vec3};
use zandbak_compute::gpu::Declarations;
use zandbak_compute::{Buffer, Commands, GpuError, Module, PassContext, wgsl};

use rod::PackedRod;
use scene::SceneUniform;

use crate::instances::Instances;
use crate::{CameraUniform, Scene};

pub(crate) const MODULES: &[Module] = &[
    wgsl!("maths.wgsl"),
    wgsl!("noise.wgsl"),
    wgsl!("screen.wgsl"),
    wgsl!("shapes.wgsl").with(|_, out| {
        out.constant("CUBE_VERTICES", CUBE_VERTICES);
    }),
    wgsl!("temperature.wgsl"),
    wgsl!("walk.wgsl"),
    looks::MODULE,
    rod::MODULE,
    scene::MODULE,
];

/// The vertices of `cube_corner`.
pub(crate) const CUBE_VERTICES: u32 = 14;

/// Declares the vertex entry point of a pass that covers its target. An entry point cannot be imported.
pub(crate) fn whole_screen(_: &PassContext, out: &mut Declarations) {
    out.code(screen_entry("whole_screen", "@builtin(position) @invariant vec4f", "screen_corner"));
}

/// The same, for fragments that take a `ScreenPoint`.
pub(crate) fn placed_screen(_: &PassContext, out: &mut Declarations) {
    let output = "package::common::screen::ScreenPoint";
    out.code(screen_entry("placed_screen", output, "screen_point"));
}

fn screen_entry(name: &str, output: &str, function: &str) -> String {
    format!(
        "@vertex fn {name}(@builtin(vertex_index) vertex: u32) -> {output} {{
            return package::common::screen::{function}(vertex);
        }}"
    )
}

/// What is written for each frame.
pub(crate) struct Common {
    pub rods: Instances<PackedRod>,
    camera: Buffer,
    scene: Buffer,
    landscape_color: Vec3,
}

impl Common {
    /// Adds `camera`, `scene`, `looks` and the samplers to `context`.
    pub fn new(context: &mut PassContext) -> Result<Self, GpuError> {
        let PassContext { gpu, grid, materials, resources, .. } = context;
        let sampler = |label, compare| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some(label),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare,
                ..Default::default()
            })
        };
        let camera = gpu.uniform("camera", &CameraUniform::zeroed());
        let scene = gpu.uniform("scene", &SceneUniform::zeroed());
        resources.add("camera", camera.clone())?;
        resources.add("scene", scene.clone())?;
        resources
            .add("looks", gpu.storage_from("looks", &looks::table(materials, grid.palette())))?;
        resources.add("linear_sampler", sampler("linear", None))?;
        resources
            .add("shadow_sampler", sampler("shadow", Some(wgpu::CompareFunction::LessEqual)))?;
        let landscape_color = looks::landscape_color(materials);
        Ok(Self { rods: Instances::new(gpu, "rods"), camera, scene, landscape_color })
    }

    /// Describes `scene` to the shaders, and returns the projection of its shadow map.
    pub fn upload(
        &mut self,
        context: &PassContext,
        commands: &mut Commands,
        scene: &Scene,
        shadow_side: u32,
    ) -> Mat4 {
        let uniform = SceneUniform::new(scene, &context.grid, shadow_side, self.landscape_color);
        let camera = scene.camera.uniform(context.grid.size());
        commands.upload(&self.scene, 0, bytemuck::bytes_of(&uniform));
        commands.upload(&self.camera, 0, bytemuck::bytes_of(&camera));
        self.rods.upload(&context.gpu, commands, scene.rods.iter().map(Into::into));
        uniform.shadow_from_world
    }
}
