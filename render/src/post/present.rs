//! The last pass. Reads `toned`, smooths its edges, and writes the caller's target. If that has
//! another size, the edges are smoothed first, while their steps are still a pixel high.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use wgpu::TextureFormat;
use zandbak_compute::{GpuError, Shader, part};

use super::{SRGB, filter};
use crate::common::SCENE;
use crate::painter::{Painter, Style};
use crate::pass::{Pass, Recorder, Setup};
use crate::targets::Targets;
use crate::textures::{LIGHT_FORMAT, SHOWN_FORMAT, resolution_of};

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader { label: "present", parts: &[SCENE, SRGB, part!("present.wgsl")] };

/// The two steps, for targets of one format.
struct Presenter {
    smooth_edges: Painter,
    resize: Painter,
}

impl Presenter {
    fn new(setup: &Setup, format: TextureFormat) -> Result<Self, GpuError> {
        let is_linear = format.is_srgb() || format == LIGHT_FORMAT;
        let overrides = [("TARGET_IS_LINEAR", u8::from(is_linear).into())];
        let style = |entry| Style::placed_screen(entry).to(format).overriding(overrides);
        Ok(Self {
            smooth_edges: setup.painter(&SHADER, style("smooth_edges"))?,
            resize: setup.painter(&SHADER, style("resize"))?,
        })
    }
}

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let mut presenters = HashMap::from([(SHOWN_FORMAT, Presenter::new(setup, SHOWN_FORMAT)?)]);
    Ok(Box::new(move |commands, frame| {
        let Targets { toned, smoothed, .. } = frame.targets;
        let format = frame.output.texture().format();
        if let Entry::Vacant(missing) = presenters.entry(format) {
            missing.insert(Presenter::new(frame.setup, format)?);
        }
        let (inner, last) = (&presenters[&SHOWN_FORMAT], &presenters[&format]);
        if resolution_of(frame.output.texture()) == frame.targets.resolution() {
            return filter(commands, frame, &last.smooth_edges, toned, frame.output);
        }
        filter(commands, frame, &inner.smooth_edges, toned, smoothed.view())?;
        filter(commands, frame, &last.resize, smoothed, frame.output)
    }))
}
