//! A frame, as a list of passes.

use glam::UVec2;
use zandbak_compute::gpu::{Readback, Texture};
use zandbak_compute::{Commands, Gpu, GpuError, Grid, Materials, Shader};

use crate::pass::{Frame, Pass, Recorder, Setup};
use crate::post::depth::{self, Depth};
use crate::targets::Targets;
use crate::textures::{SHOWN_FORMAT, target};
use crate::{Geometry, Quality, Scene, coats, geometry, light, maps, post, shadows};

/// What follows the face pass, in order, and in the groups that RenderDoc shows.
#[rustfmt::skip]
const FRAME: &[(&str, &[Pass])] = &[
    ("maps", &[
        maps::stale::PASS,
        maps::survey::PASS,
        maps::ground::PASS,
        maps::found::PASS,
        maps::gases::PASS,
        maps::lamps::PASS,
        maps::rim::PASS,
    ]),
    ("shadows", &[
        shadows::faces::PASS,
        shadows::apron::PASS,
        shadows::rods::PASS,
        shadows::gases::PASS,
    ]),
    ("geometry", &[
        geometry::PASS,
    ]),
    ("coats", &[
        coats::cells::PASS,
        coats::rods::PASS,
        coats::landscape::PASS,
    ]),
    ("light", &[
        light::daylight::PASS,
        light::sky::PASS,
        light::solids::PASS,
        light::water::PASS,
        light::gas_range::PASS,
        light::air::PASS,
    ]),
    ("post", &[
        post::bloom::PASS,
        post::tone::PASS,
        post::inspect::PASS,
        post::markers::PASS,
        post::present::PASS,
    ]),
];

/// Every shader of this crate.
pub fn shaders() -> Vec<&'static Shader> {
    let passes = FRAME.iter().flat_map(|(_, passes)| *passes);
    passes.flat_map(|pass| pass.shaders).copied().chain([&depth::SHADER]).collect()
}

/// Draws one grid. A grid can have only one at a time, since it follows the grid's changes.
pub struct Renderer {
    setup: Setup,
    compiled: Compiled,
    targets: Targets,
    depth: Depth,
}

/// [`FRAME`], compiled for one quality.
struct Compiled {
    quality: Quality,
    groups: Vec<(&'static str, Vec<Recorder>)>,
}

impl Compiled {
    fn new(setup: &Setup) -> Result<Self, GpuError> {
        let group = |&(label, passes): &(_, &[Pass])| {
            let recorders = passes.iter().map(|pass| (pass.build)(setup));
            Ok((label, recorders.collect::<Result<_, GpuError>>()?))
        };
        let groups = FRAME.iter().map(group).collect::<Result<_, GpuError>>()?;
        Ok(Self { quality: setup.quality, groups })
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
        let setup = Setup::new(gpu, grid, materials, quality)?;
        Ok(Self {
            compiled: Compiled::new(&setup)?,
            targets: Targets::new(gpu, UVec2::ONE, 1),
            depth: Depth::new(&setup)?,
            setup,
        })
    }

    /// The faces that it draws from.
    pub fn geometry(&self) -> &Geometry {
        &self.setup.geometry
    }

    /// The quality of the last frame.
    pub fn quality(&self) -> Quality {
        self.compiled.quality
    }

    /// Records a frame that fills `output`, which may have any size and colour format.
    pub fn draw(
        &mut self,
        commands: &mut Commands,
        scene: &Scene,
        output: &wgpu::TextureView,
    ) -> Result<(), GpuError> {
        self.adapt_to(scene)?;
        let Self { setup, compiled, targets, .. } = self;
        let shadow_side = targets.shadow_map.width();
        let shadow_from_world = setup.common.upload(&setup.shop, commands, scene, shadow_side);
        let bindings = &setup.bindings(&targets.bindings());
        let frame = Frame { setup, scene, targets, output, bindings, shadow_from_world };

        commands.group("frame", |commands| {
            setup.geometry.update(commands);
            compiled.groups.iter_mut().try_for_each(|(label, passes)| {
                commands.group(label, |commands| {
                    passes.iter_mut().try_for_each(|record| record(commands, &frame))
                })
            })
        })
    }

    /// Asks for the last frame's depth, as an `f32` for each of the camera's pixels: the distance
    /// from the eye to the nearest face or rod, or infinity.
    pub fn read_depth(&self, commands: &mut Commands) -> Result<Readback, GpuError> {
        self.depth.read(commands, &self.setup, &self.targets)
    }

    /// A texture to draw a frame to and read back, as four bytes of sRGB a pixel.
    pub fn canvas(gpu: &Gpu, size: UVec2) -> Texture {
        target(gpu, "canvas", size, SHOWN_FORMAT)
    }

    /// Replaces the passes and the targets, if they were made for another quality or size.
    fn adapt_to(&mut self, scene: &Scene) -> Result<(), GpuError> {
        self.setup.quality = scene.quality;
        if self.compiled.quality != scene.quality {
            self.compiled = Compiled::new(&self.setup)?;
        }
        let (shop, resolution) = (&self.setup.shop, scene.camera.resolution);
        let shadow_side = scene.quality.shadow_side(shop.grid.size());
        if (self.targets.resolution(), self.targets.shadow_map.width()) != (resolution, shadow_side)
        {
            self.targets = Targets::new(&shop.gpu, resolution, shadow_side);
        }
        Ok(())
    }
}
