//! From faces to coats: the colour, normal and finish of each pixel, before any light falls on it.
//!
//! Reads the visibility buffer and the maps, so each pixel is dressed once however many faces lie
//! behind it. The landscape and the rods are drawn into the same targets, and so are lit alike.

use glam::{Vec3, Vec4};
use wgpu::CompareFunction::{Always, Greater, Less};
use zandbak_compute::faces::LAYERS;
use zandbak_compute::gpu::{Bindings, WgslStruct};
use zandbak_compute::materials::Finish;
use zandbak_compute::{
    Buffer, Commands, GpuError, Kernel, Part, Shader, wgsl, wgsl_constants, wgsl_struct,
};

use crate::common::pack_color;
use crate::maps::MAPS;
use crate::pass::{CUBE, Instances, Onto, Pass, Setup, Style};
use crate::targets::{COAT, Targets};
use crate::{Rod, RodFinish, SURFACES, Scene};

/// [`MAPS`], the visibility buffer and `coat.wgsl`. The targets take bindings 40 to 45.
pub(crate) const COATS: Part = Part::All(&[MAPS, SURFACES, wgsl!("coat.wgsl")]);
/// The type of `rim`, the world's edge as the landscape meets it.
pub(crate) const RIM: Part = Part::All(&[
    Part::Struct(Rim::layout),
    wgsl_constants!(RIM_SAMPLES: u32 = RIM_SAMPLES as u32),
    wgsl!("rim.wgsl"),
]);

const RIM_SAMPLES: usize = 256;
/// The landscape's bands besides its rings: the world's floor, and the wall around that.
const INNER_BANDS: u32 = 2;
/// The bands of the part of it that casts shadows.
const APRON_BANDS: u32 = 8;

const GRAINS: Part = wgsl!("grains.wgsl");
const LEAFY: Part = Part::ForMaterials(|materials| {
    materials.predicate("is_leafy", |form| {
        let traits = &form.traits;
        traits.finish == Finish::Blades && !traits.is_see_through() && traits.glow == 0.0
    })
});
const CELLS: Shader = Shader {
    label: "cells",
    parts: &[
        COATS,
        LAYERS,
        LEAFY,
        GRAINS,
        wgsl!("finishes.wgsl"),
        wgsl!("leaves.wgsl"),
        wgsl!("cells.wgsl"),
    ],
};
const MEASURE_RIM: Shader =
    Shader { label: "measure rim", parts: &[MAPS, RIM, wgsl!("measure_rim.wgsl")] };
const LANDSCAPE: Shader = Shader {
    label: "landscape",
    parts: &[
        COATS,
        RIM,
        GRAINS,
        wgsl_constants!(APRON_BANDS: u32 = APRON_BANDS),
        wgsl!("landscape.wgsl"),
    ],
};
const RODS: Shader = Shader {
    label: "rods",
    parts: &[
        COATS,
        Part::Struct(PackedRod::layout),
        wgsl_constants!(
            ROD_MATT: u32 = RodFinish::Matt as u32,
            ROD_MIRROR: u32 = RodFinish::Mirror as u32,
            ROD_GLOWING: u32 = RodFinish::Glowing as u32,
        ),
        wgsl!("rods.wgsl"),
    ],
};

pub(crate) const SHADERS: &[&Shader] = &[&CELLS, &MEASURE_RIM, &LANDSCAPE, &RODS];

wgsl_struct! {
    struct Rim {
        color: Vec3,
        mean_height: f32,
        /// Around the edge: the ground's slope, its height, and the mean height nearby.
        samples: [Vec4; RIM_SAMPLES],
    }
}

wgsl_struct! {
    struct PackedRod {
        start: Vec3,
        radius: f32,
        end: Vec3,
        /// Its colour and its finish.
        look: u32,
    }
}

impl From<&Rod> for PackedRod {
    fn from(rod: &Rod) -> Self {
        let look = pack_color(rod.color, rod.finish as u8);
        Self { start: rod.from, radius: rod.radius, end: rod.to, look }
    }
}

pub(crate) struct Coating {
    rim: Buffer,
    rods: Instances,
    measure_rim: Kernel,
    coat_cells: Pass,
    coat_landscape: Pass,
    coat_rods: Pass,
    rod_shadows: Pass,
    apron_shadow: Pass,
}

impl Coating {
    /// `shared` holds the grid, the scene and the maps.
    pub fn new(setup: &Setup, shared: &Bindings) -> Result<Self, GpuError> {
        let rim = setup.gpu.storage::<Rim>("rim", 1);
        let bindings = [shared, &[("rim", rim.binding())]].concat();
        let targets = COAT.map(|(_, format)| format.into());
        let coat = |shader, fragment, style| setup.pass(shader, Some(fragment), &targets, style);
        let landscape = Style::from("landscape_corner").writing(Greater);
        Ok(Self {
            rods: Instances::new::<PackedRod>(&setup.gpu, "rods"),
            measure_rim: setup.gpu.kernel(&MEASURE_RIM, &setup.materials, &bindings)?,
            coat_cells: if setup.quality.traces_leaves() {
                coat(&CELLS, "coat_cells_and_leaves", Style::SCREEN.writing(Always))?
            } else {
                coat(&CELLS, "coat_cells", Style::SCREEN.testing(Less))?
            },
            coat_landscape: coat(&LANDSCAPE, "coat_landscape", landscape)?,
            coat_rods: coat(&RODS, "coat_rods", Style::boxes("rod_hull").writing(Greater))?,
            rod_shadows: setup.pass(&RODS, None, &[], Style::from("rod_shadow").writing(Less))?,
            apron_shadow: setup.pass(
                &LANDSCAPE,
                None,
                &[],
                Style::from("apron_shadow").writing(Less),
            )?,
            rim,
        })
    }

    pub fn upload(&mut self, setup: &Setup, commands: &mut Commands, rods: &[Rod]) {
        let packed: Vec<PackedRod> = rods.iter().map(Into::into).collect();
        self.rods.upload(&setup.gpu, commands, &packed);
    }

    pub fn bindings(&self) -> [(&str, wgpu::BindingResource<'_>); 2] {
        [("rim", self.rim.binding()), ("rods", self.rods.buffer.binding())]
    }

    /// Fits the landscape to the ground map.
    pub fn fit_landscape(&self, commands: &mut Commands) {
        self.measure_rim.dispatch(commands, [1; 3]);
    }

    /// Adds the rods and the nearest of the landscape to the shadow map.
    pub fn cast_shadows(
        &self,
        commands: &mut Commands,
        bindings: &Bindings,
        shadow_map: &wgpu::TextureView,
        scene: &Scene,
    ) -> Result<(), GpuError> {
        let onto = Onto::kept(&[]).with_depth(shadow_map);
        self.apron_shadow.draw(commands, bindings, onto, |pass| {
            pass.draw(band_vertices(scene), 0..APRON_BANDS);
        })?;
        self.draw_rods(&self.rod_shadows, commands, bindings, onto, 4)
    }

    pub fn draw(
        &self,
        commands: &mut Commands,
        bindings: &Bindings,
        targets: &Targets,
        scene: &Scene,
    ) -> Result<(), GpuError> {
        let (coat, depth) = (targets.coat_views(), targets.surfaces.depth.view());
        let kept = Onto::kept(&coat).with_depth(depth);
        self.coat_cells.cover(commands, bindings, Onto::cleared(&coat).with_depth(depth))?;
        self.draw_rods(&self.coat_rods, commands, bindings, kept, CUBE)?;
        // From below, the landscape would hide the whole world.
        if scene.camera.eye.y > 0.0 {
            let (_, rings) = scene.quality.landscape_mesh();
            self.coat_landscape.draw(commands, bindings, kept, |pass| {
                pass.draw(band_vertices(scene), 0..INNER_BANDS + rings);
            })?;
        }
        Ok(())
    }

    fn draw_rods(
        &self,
        pass: &Pass,
        commands: &mut Commands,
        bindings: &Bindings,
        onto: Onto,
        vertices: u32,
    ) -> Result<(), GpuError> {
        match self.rods.count {
            0 => Ok(()),
            count => pass.draw(commands, bindings, onto, |pass| pass.draw(0..vertices, 0..count)),
        }
    }
}

/// The strip that goes once around the world.
fn band_vertices(scene: &Scene) -> std::ops::Range<u32> {
    let (segments, _) = scene.quality.landscape_mesh();
    0..2 * (segments + 1)
}
