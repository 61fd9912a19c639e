//! A frame, as a list of passes.

use glam::UVec2;
use zandbak_compute::gpu::{Readback, Texture};
use zandbak_compute::{Commands, Gpu, GpuError, Grid, Materials, Task};

use crate::pass::{DrawPass, Frame, Recorder, Setup};
use crate::post::depth::Depth;
use crate::targets::Targets;
use crate::textures::{SHOWN_FORMAT, target};
use crate::{Geometry, Quality, Scene, gbuffer, geometry, light, maps, post, shadows};

/// The compute passes that follow the face pass, in order.
const MAPS: &[Task] = &[
    Task::Run(&maps::stale::PASS),
    Task::Run(&maps::mask_rows::PASS),
    Task::Run(&maps::dirty::PASS),
    Task::Run(&maps::downsample::PASS),
    Task::Run(&maps::ground::FIND),
    maps::ground::SMOOTH,
    Task::Run(&maps::ground::DENT),
    Task::Run(&maps::ground::MAP),
    Task::Run(&maps::lists::PASS),
    Task::Run(&maps::pools::FIND),
    Task::Run(&maps::pools::STIR),
    Task::Run(&maps::pools::MAP),
    Task::Run(&maps::airborne::SUM),
    Task::Run(&maps::airborne::LIST),
    Task::Run(&maps::airborne::AIM),
    Task::Run(&maps::blasts::PASS),
    Task::Run(&maps::gases::PASS),
    Task::Run(&maps::place::PASS),
    Task::Run(&maps::link::LINK),
    Task::Run(&maps::link::MEASURE),
    maps::lamps::SPREAD,
    Task::Run(&maps::rim::PASS),
    Task::Run(&light::daylight::PASS),
];

/// The draw passes that follow those, in order, and in the groups that RenderDoc shows.
#[rustfmt::skip]
const FRAME: &[(&str, &[DrawPass])] = &[
    ("shadows", &[
        shadows::faces::build,
        shadows::rods::build,
        shadows::clear::build,
        shadows::gases::build,
    ]),
    ("geometry", &[
        geometry::build,
    ]),
    ("gbuffer", &[
        gbuffer::cells::build,
        gbuffer::rods::build,
        gbuffer::landscape::build,
    ]),
    ("light", &[
        light::sky::build,
        light::solids::build,
        light::flash::build,
        light::water::build,
        light::case::build,
        light::airborne::build,
        light::gas_range::build,
        light::air::build,
        light::sparks::build,
    ]),
    ("post", &[
        post::bloom::build,
        post::tone::build,
        post::inspect::build,
        post::markers::build,
        post::present::build,
    ]),
];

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
        let group = |&(label, passes): &(_, &[DrawPass])| {
            let recorders = passes.iter().map(|build| build(setup));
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
        let setup = Setup::new(gpu, grid, materials, quality, MAPS)?;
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
        let shadow_from_world =
            setup.common.upload(&setup.maps.context, commands, scene, shadow_side);
        let bindings = &setup.bindings(targets);
        let frame = Frame { setup, scene, targets, output, bindings, shadow_from_world };

        commands.group("frame", |commands| {
            setup.geometry.update(commands);
            setup.maps.clear(commands);
            setup.maps.run(commands, "maps");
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
        self.setup.follow(scene.fields)?;
        if self.compiled.quality != scene.quality {
            self.compiled = Compiled::new(&self.setup)?;
        }
        let (context, resolution) = (self.setup.context(), scene.camera.resolution);
        let shadow_side = scene.quality.shadow_side(context.grid.size());
        if (self.targets.resolution(), self.targets.shadow_map.width()) != (resolution, shadow_side)
        {
            self.targets = Targets::new(&context.gpu, resolution, shadow_side);
        }
        self.setup.geometry.resize(resolution)
    }
}
