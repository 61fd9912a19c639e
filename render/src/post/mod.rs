//! From light to the colours on the screen: bloom, tone mapping, overlays and anti-aliasing.
//!
//! Reads `lit`, and writes the caller's target. Nothing is kept from one frame to the next.

mod markers;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use wgpu::BlendFactor::{OneMinusSrcAlpha, SrcAlpha};
use wgpu::BlendOperation::Add;
use wgpu::{TextureFormat, TextureView};
use zandbak_compute::gpu::{Bindings, Texture};
use zandbak_compute::grid::CHANGES;
use zandbak_compute::{Commands, GpuError, Part, Shader, wgsl, wgsl_constants};

use markers::PackedMarker;

use crate::common::SCENE;
use crate::pass::{CUBE, Instances, Onto, Pass, Setup, Style, blended};
use crate::surface::COATS;
use crate::targets::{DISTANCE_FORMAT, LIGHT_FORMAT, SHOWN_FORMAT, Targets, size_of_view};
use crate::{DebugView, Scene};

const SRGB: Part = wgsl!("srgb.wgsl");
const BLOOM: Shader = Shader { label: "bloom", parts: &[SCENE, wgsl!("bloom.wgsl")] };
const TONE: Shader = Shader { label: "tone", parts: &[SCENE, SRGB, wgsl!("tone.wgsl")] };
const PRESENT: Shader = Shader { label: "present", parts: &[SCENE, SRGB, wgsl!("present.wgsl")] };
const INSPECT: Shader = Shader {
    label: "inspect",
    parts: &[
        COATS,
        CHANGES,
        wgsl_constants!(
            VIEW_AWAKE: u32 = DebugView::Awake as u32,
            VIEW_REMESHED: u32 = DebugView::Remeshed as u32,
            VIEW_LOD: u32 = DebugView::Lod as u32,
            VIEW_QUADS: u32 = DebugView::Quads as u32,
            VIEW_NORMALS: u32 = DebugView::Normals as u32,
        ),
        wgsl!("inspect.wgsl"),
    ],
};

pub(crate) const SHADERS: &[&Shader] = &[&BLOOM, &TONE, &PRESENT, &INSPECT, &markers::SHADER];

pub(crate) struct Post {
    markers: Instances,
    shrink_bloom: Pass,
    spread_bloom: Pass,
    map_tones: Pass,
    draw_markers: Pass,
    show_debug_view: Pass,
    measure_depth: Pass,
    /// The last two passes, for each format that they have drawn to.
    presenters: HashMap<TextureFormat, Presenter>,
}

struct Presenter {
    smooth_edges: Pass,
    resize: Pass,
}

impl Presenter {
    fn new(setup: &Setup, format: TextureFormat) -> Result<Self, GpuError> {
        let is_linear = format.is_srgb() || format == LIGHT_FORMAT;
        let constants = &[("TARGET_IS_LINEAR", u8::from(is_linear).into())];
        let style = Style { constants, ..Style::from("placed_screen") };
        let pass = |entry| setup.pass(&PRESENT, Some(entry), &[format.into()], style);
        Ok(Self { smooth_edges: pass("smooth_edges")?, resize: pass("resize")? })
    }
}

impl Post {
    pub fn new(setup: &Setup) -> Result<Self, GpuError> {
        let over = |format| blended(format, SrcAlpha, Add, OneMinusSrcAlpha);
        let pass = |shader, entry, target, style| setup.pass(shader, Some(entry), &[target], style);
        let (screen, placed) = (Style::SCREEN, Style::from("placed_screen"));
        let hulls = Style::boxes("marker_hull");
        // The picture stays opaque under an overlay.
        let overlay = || wgpu::ColorTargetState {
            write_mask: wgpu::ColorWrites::COLOR,
            ..over(SHOWN_FORMAT)
        };
        Ok(Self {
            markers: Instances::new::<PackedMarker>(&setup.gpu, "markers"),
            shrink_bloom: pass(&BLOOM, "shrink_bloom", LIGHT_FORMAT.into(), placed)?,
            spread_bloom: pass(&BLOOM, "spread_bloom", over(LIGHT_FORMAT), placed)?,
            map_tones: pass(&TONE, "map_tones", SHOWN_FORMAT.into(), screen)?,
            draw_markers: pass(&markers::SHADER, "draw_markers", overlay(), hulls)?,
            show_debug_view: pass(&INSPECT, "show_debug_view", overlay(), screen)?,
            measure_depth: pass(&INSPECT, "measure_depth", DISTANCE_FORMAT.into(), screen)?,
            presenters: [(SHOWN_FORMAT, Presenter::new(setup, SHOWN_FORMAT)?)].into(),
        })
    }

    /// Uploads the markers, and gets ready to draw to this format.
    pub fn prepare(
        &mut self,
        setup: &Setup,
        commands: &mut Commands,
        scene: &Scene,
        format: TextureFormat,
    ) -> Result<(), GpuError> {
        let packed: Vec<PackedMarker> = scene.markers.iter().map(Into::into).collect();
        self.markers.upload(&setup.gpu, commands, &packed);
        if let Entry::Vacant(missing) = self.presenters.entry(format) {
            missing.insert(Presenter::new(setup, format)?);
        }
        Ok(())
    }

    pub fn draw(
        &self,
        commands: &mut Commands,
        shared: &Bindings,
        targets: &Targets,
        scene: &Scene,
        output: &TextureView,
    ) -> Result<(), GpuError> {
        let Targets { lit, bloom, toned, smoothed, .. } = targets;
        let filter = |commands: &mut Commands, pass: &Pass, from: &Texture, to: &TextureView| {
            let bindings = [shared, &[("source", from.binding())]].concat();
            pass.cover(commands, &bindings, Onto::kept(&[to]))
        };
        for (larger, smaller) in [lit].into_iter().chain(bloom).zip(bloom) {
            filter(commands, &self.shrink_bloom, larger, smaller.view())?;
        }
        for pair in bloom.windows(2).rev() {
            filter(commands, &self.spread_bloom, &pair[1], pair[0].view())?;
        }

        let own = [
            ("lit", lit.binding()),
            ("bloom", bloom[0].binding()),
            ("markers", self.markers.buffer.binding()),
        ];
        let (bindings, colors) = (&[shared, &own].concat(), [toned.view()]);
        self.map_tones.cover(commands, bindings, Onto::kept(&colors))?;
        if scene.debug != DebugView::Picture {
            self.show_debug_view.cover(commands, bindings, Onto::kept(&colors))?;
        }
        if self.markers.count > 0 {
            self.draw_markers.draw(commands, bindings, Onto::kept(&colors), |pass| {
                pass.draw(0..CUBE, 0..self.markers.count);
            })?;
        }

        let last = &self.presenters[&output.texture().format()];
        if size_of_view(output) == scene.camera.resolution {
            return filter(commands, &last.smooth_edges, toned, output);
        }
        filter(commands, &self.presenters[&SHOWN_FORMAT].smooth_edges, toned, smoothed.view())?;
        filter(commands, &last.resize, smoothed, output)
    }

    /// Writes the distance to the nearest face or rod of the last frame.
    pub fn measure_depth(
        &self,
        commands: &mut Commands,
        bindings: &Bindings,
        output: &TextureView,
    ) -> Result<(), GpuError> {
        self.measure_depth.cover(commands, bindings, Onto::cleared(&[output]))
    }
}
