//! The last pass. Reads `toned`, smooths its edges, and writes the caller's target. If that has
//! another size, the edges are smoothed first, while their steps are still a pixel high.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use wgpu::TextureFormat;
use zandbak_compute::{GpuError, Module, wgsl};

use super::filter;
use crate::common::placed_screen;
use crate::pass::{Recorder, Setup};
use crate::pipeline::{Descriptor, Pipeline};
use crate::targets::Targets;
use crate::textures::{LIGHT_FORMAT, SHOWN_FORMAT, resolution_of, target};

pub(super) const MODULE: Module = wgsl!("present.wgsl").with(placed_screen);

/// The two steps, for targets of one format.
struct Presenter {
    smooth_edges: Pipeline,
    resize: Pipeline,
}

impl Presenter {
    fn new(setup: &Setup, format: TextureFormat) -> Result<Self, GpuError> {
        let is_linear = format.is_srgb() || format == LIGHT_FORMAT;
        let overrides = [("TARGET_IS_LINEAR", u8::from(is_linear).into())];
        let descriptor = |entry| Descriptor::placed_screen(entry).to(format).overriding(overrides);
        Ok(Self {
            smooth_edges: setup.pipeline(&MODULE, descriptor("smooth_edges"))?,
            resize: setup.pipeline(&MODULE, descriptor("resize"))?,
        })
    }
}

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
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
        let (gpu, size) = (&frame.setup.context().gpu, frame.targets.resolution());
        let smoothed = smoothed.get_or_init(|| target(gpu, "smoothed", size, SHOWN_FORMAT));
        filter(commands, frame, &inner.smooth_edges, toned, smoothed.view())?;
        filter(commands, frame, &last.resize, smoothed, frame.output)
    }))
}
