//! From coats to light: the sky, then what is solid, then what is see-through, then the air.
//!
//! Reads the coats, the shadow map and the maps, and writes `lit`. Each pass picks its pixels with
//! the depth test and not with a branch, which a CPU that stands in for a GPU would pay for anyway.

use glam::{UVec2, Vec4};
use wgpu::BlendFactor::{One, SrcAlpha};
use wgpu::BlendOperation::{Add, Max};
use wgpu::BufferUsages;
use wgpu::CompareFunction::{Always, Equal, Less};
use zandbak_compute::faces::LAYERS;
use zandbak_compute::gpu::{Bindings, Texture, WgslStruct, WgslType};
use zandbak_compute::{
    Buffer, Commands, GpuError, Kernel, Part, Shader, WorkList, wgsl, wgsl_constants, wgsl_struct,
};

use crate::Surfaces;
use crate::common::SCENE;
use crate::maps::GASSY;
use crate::pass::{CUBE, Onto, Pass, Setup, Style, blended};
use crate::surface::{COATS, RIM};
use crate::targets::{AIR_COARSENESS, LIGHT_FORMAT, Targets, target};

const SUNLIGHT: Part = Part::All(&[COATS, Part::Struct(Daylight::layout), wgsl!("sunlight.wgsl")]);
const CLOUDS: Part = wgsl!("clouds.wgsl");

const DAYLIGHT: Shader = Shader {
    label: "mix daylight",
    parts: &[SCENE, Part::Struct(Daylight::layout), wgsl!("daylight.wgsl")],
};
const SKY: Shader = Shader { label: "sky", parts: &[SUNLIGHT, CLOUDS, wgsl!("sky.wgsl")] };
const SOLIDS: Shader = Shader { label: "solids", parts: &[SUNLIGHT, wgsl!("solids.wgsl")] };
const WATER: Shader = Shader {
    label: "water",
    parts: &[
        SUNLIGHT,
        LAYERS,
        CLOUDS,
        wgsl!("bodies.wgsl"),
        wgsl!("waves.wgsl"),
        wgsl!("water.wgsl"),
    ],
};
const AIR: Shader = Shader {
    label: "air",
    parts: &[
        SUNLIGHT,
        RIM,
        GASSY,
        wgsl_constants!(COARSENESS: i32 = AIR_COARSENESS as i32),
        wgsl!("air.wgsl"),
    ],
};

pub(crate) const SHADERS: &[&Shader] = &[&DAYLIGHT, &SKY, &SOLIDS, &WATER, &AIR];

wgsl_struct! {
    /// The hour's palette, which `daylight.wgsl` mixes.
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

pub(crate) struct Lighting {
    pub shadow_map: Texture,
    is_nearer: wgpu::Sampler,
    daylight: Buffer,
    gas_boxes: Buffer,
    mix_daylight: Kernel,
    paint_sky: Pass,
    light_solids: Pass,
    find_clear: Pass,
    light_clear: Pass,
    bound_gas: Pass,
    march_air: Pass,
    blend_air: Pass,
}

impl Lighting {
    /// `shared` holds the scene.
    pub fn new(setup: &Setup, shared: &Bindings, shadow_side: u32) -> Result<Self, GpuError> {
        let gpu = &setup.gpu;
        let layout = Daylight::declaration() + &Daylight::name();
        let usage = BufferUsages::STORAGE | BufferUsages::UNIFORM;
        let daylight = gpu.buffer("daylight", layout, size_of::<Daylight>() as u64, usage);
        let gas_boxes = gpu.buffer("gas boxes", "vec4u".into(), 16, BufferUsages::INDIRECT);
        gpu.queue.write_buffer(&gas_boxes, 0, bytemuck::bytes_of(&CUBE));
        let bindings = [shared, &[("daylight", daylight.binding())]].concat();

        let light = [LIGHT_FORMAT.into()];
        let greatest = [blended(LIGHT_FORMAT, One, Max, One)];
        let through = [blended(LIGHT_FORMAT, One, Add, SrcAlpha)];
        let pass = |shader, entry, to: &[_], style| setup.pass(shader, Some(entry), to, style);
        let (screen, if_airy) = (Style::SCREEN, Style::from("screen_if_airy"));
        Ok(Self {
            shadow_map: target(
                gpu,
                "shadow map",
                UVec2::splat(shadow_side),
                Surfaces::DEPTH_FORMAT,
            ),
            is_nearer: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("is nearer"),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::LessEqual),
                ..Default::default()
            }),
            mix_daylight: gpu.kernel(&DAYLIGHT, &setup.materials, &bindings)?,
            paint_sky: pass(&SKY, "paint_sky", &light, screen.testing(Equal))?,
            light_solids: pass(&SOLIDS, "light_solids", &light, screen.testing(Less))?,
            find_clear: pass(
                &WATER,
                "find_clear",
                &[],
                Style::from("mask_corner").writing(Always),
            )?,
            light_clear: pass(&WATER, "light_clear", &light, screen.testing(Less))?,
            bound_gas: pass(&AIR, "bound_gas", &greatest, Style::boxes("gas_box"))?,
            march_air: pass(&AIR, "march_air", &light, if_airy)?,
            blend_air: pass(&AIR, "blend_air", &through, if_airy)?,
            daylight,
            gas_boxes,
        })
    }

    pub fn bindings(&self) -> [(&str, wgpu::BindingResource<'_>); 3] {
        [
            ("daylight", self.daylight.binding()),
            ("shadow_map", self.shadow_map.binding()),
            ("is_nearer", wgpu::BindingResource::Sampler(&self.is_nearer)),
        ]
    }

    pub fn draw(
        &self,
        commands: &mut Commands,
        shared: &Bindings,
        targets: &Targets,
        gassy_chunks: &WorkList,
    ) -> Result<(), GpuError> {
        let Targets { lit, behind, clear_mask, gas_range, air, .. } = targets;
        let own = [
            ("behind", behind.binding()),
            ("gas_range", gas_range.binding()),
            ("air", air.binding()),
        ];
        let bindings = &[shared, &own].concat();
        let (depth, mask) = (targets.surfaces.depth.view(), clear_mask.view());
        let colors = [lit.view()];
        let onto_lit = Onto::kept(&colors);

        self.mix_daylight.dispatch(commands, [1; 3]);
        self.paint_sky.cover(commands, bindings, onto_lit.with_depth(depth))?;
        self.light_solids.cover(commands, bindings, onto_lit.with_depth(depth))?;

        let encoder = &mut commands.encoder;
        encoder.copy_texture_to_texture(lit.as_image_copy(), behind.as_image_copy(), lit.size());
        self.find_clear.cover(commands, bindings, Onto::cleared(&[]).with_depth(mask))?;
        self.light_clear.cover(commands, bindings, onto_lit.with_depth(mask))?;

        // The list's count becomes the draw's count of instances.
        commands.encoder.copy_buffer_to_buffer(&gassy_chunks.buffer, 0, &self.gas_boxes, 4, 4);
        self.bound_gas.draw(commands, bindings, Onto::cleared(&[gas_range.view()]), |pass| {
            pass.draw_indirect(&self.gas_boxes, 0);
        })?;
        self.march_air.cover(commands, bindings, Onto::kept(&[air.view()]))?;
        self.blend_air.cover(commands, bindings, onto_lit)
    }
}
