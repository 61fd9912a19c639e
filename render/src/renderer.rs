//! A frame, as a list of passes.

use glam::UVec2;
use zandbak_compute::gpu::{Readback, Texture};
use zandbak_compute::{Commands, Gpu, GpuError, Grid, Materials};

use crate::common::Common;
use crate::lighting::Lighting;
use crate::maps::Maps;
use crate::pass::Setup;
use crate::post::Post;
use crate::surface::Coating;
use crate::targets::{DISTANCE_FORMAT, SHOWN_FORMAT, Targets, target};
use crate::{Geometry, Quality, Scene};

/// Draws one grid. A grid can have only one at a time, since it follows the grid's changes.
pub struct Renderer {
    grid: Grid,
    geometry: Geometry,
    common: Common,
    maps: Maps,
    passes: Passes,
    targets: Targets,
}

/// Everything that is compiled for one quality.
struct Passes {
    setup: Setup,
    coating: Coating,
    lighting: Lighting,
    post: Post,
}

impl Passes {
    fn new(setup: Setup, grid: &Grid, common: &Common, maps: &Maps) -> Result<Self, GpuError> {
        let shared = common.bindings(&maps.bindings());
        let shadow_side = setup.quality.shadow_side(grid.size().as_vec3().length());
        Ok(Self {
            coating: Coating::new(&setup, &shared)?,
            lighting: Lighting::new(&setup, &shared, shadow_side)?,
            post: Post::new(&setup)?,
            setup,
        })
    }
}

impl Renderer {
    /// Prepares to draw `grid`. A scene of another `quality` compiles its passes when it comes.
    pub fn new(
        gpu: &Gpu,
        grid: &Grid,
        materials: &Materials,
        quality: Quality,
    ) -> Result<Self, GpuError> {
        let common = Common::new(gpu, grid, materials);
        let maps = Maps::new(gpu, grid, materials, &common)?;
        let setup = Setup { gpu: gpu.clone(), materials: materials.clone(), quality };
        Ok(Self {
            grid: grid.clone(),
            passes: Passes::new(setup, grid, &common, &maps)?,
            geometry: Geometry::new(gpu, grid, materials)?,
            targets: Targets::new(gpu, UVec2::ONE),
            common,
            maps,
        })
    }

    /// The faces that it draws from.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// The quality of the last frame.
    pub fn quality(&self) -> Quality {
        self.passes.setup.quality
    }

    /// Records a frame that fills `output`, which may have any size and colour format.
    pub fn draw(
        &mut self,
        commands: &mut Commands,
        scene: &Scene,
        output: &wgpu::TextureView,
    ) -> Result<(), GpuError> {
        self.prepare(commands, scene, output.texture().format())?;
        let Self { geometry, common, maps, targets, .. } = &*self;
        let Passes { coating, lighting, post, .. } = &self.passes;
        let (bindings, shadow_map) = (&self.bindings(), &lighting.shadow_map);
        let shadow_from_world = common.upload(commands, scene, shadow_map.width());

        commands.group("frame", |commands| {
            geometry.update(commands);
            commands.group("maps", |commands| {
                maps.update(commands);
                coating.fit_landscape(commands);
            });
            commands.group("shadows", |commands| {
                let slice = scene.camera.slice;
                geometry.draw_shadow(commands, shadow_from_world, slice, shadow_map.view());
                coating.cast_shadows(commands, bindings, shadow_map.view(), scene)
            })?;
            geometry.draw(commands, &scene.camera, &targets.surfaces)?;
            commands.group("coats", |commands| coating.draw(commands, bindings, targets, scene))?;
            commands.group("light", |commands| {
                lighting.draw(commands, bindings, targets, &maps.gassy_chunks)
            })?;
            commands.group("post", |commands| post.draw(commands, bindings, targets, scene, output))
        })
    }

    /// Asks for the last frame's depth, as an `f32` for each of the camera's pixels: the distance
    /// from the eye to the nearest face or rod, or infinity.
    pub fn read_depth(&self, commands: &mut Commands) -> Result<Readback, GpuError> {
        let size = self.targets.surfaces.resolution();
        let depth = target(&self.passes.setup.gpu, "eye depth", size, DISTANCE_FORMAT);
        self.passes.post.measure_depth(commands, &self.bindings(), depth.view())?;
        Ok(commands.read_texture(&depth))
    }

    /// A texture to draw a frame to and read back, as four bytes of sRGB a pixel.
    pub fn canvas(gpu: &Gpu, size: UVec2) -> Texture {
        target(gpu, "canvas", size, SHOWN_FORMAT)
    }

    fn prepare(
        &mut self,
        commands: &mut Commands,
        scene: &Scene,
        format: wgpu::TextureFormat,
    ) -> Result<(), GpuError> {
        if self.quality() != scene.quality {
            let Setup { gpu, materials, .. } = &self.passes.setup;
            let setup =
                Setup { gpu: gpu.clone(), materials: materials.clone(), quality: scene.quality };
            self.passes = Passes::new(setup, &self.grid, &self.common, &self.maps)?;
        }
        let Passes { setup, coating, post, .. } = &mut self.passes;
        if self.targets.surfaces.resolution() != scene.camera.resolution {
            self.targets = Targets::new(&setup.gpu, scene.camera.resolution);
        }
        coating.upload(setup, commands, scene.rods);
        post.prepare(setup, commands, scene, format)
    }

    /// Every resource that more than one pass reads, by its name in WGSL.
    fn bindings(&self) -> Vec<(&str, wgpu::BindingResource<'_>)> {
        let Passes { coating, lighting, .. } = &self.passes;
        let mut all = self.common.bindings(&self.maps.bindings());
        all.extend(self.targets.bindings());
        all.extend(coating.bindings());
        all.extend(lighting.bindings());
        all.push(("mesh_ages", self.geometry.faces().ages.binding()));
        all
    }
}
