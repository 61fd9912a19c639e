//! The tone pass. Reads `lit` and `bloom`, and writes `toned`, as sRGB. The exposure is in the
//! hour's palette and is never measured, so that no frame depends on an earlier one.

use zandbak_compute::{GpuError, Module, wgsl};

use crate::common::whole_screen;
use crate::pass::{Recorder, Setup};
use crate::pipeline::{Attachments, Descriptor};
use crate::textures::SHOWN_FORMAT;

pub(super) const MODULE: Module = wgsl!("tone.wgsl").with(whole_screen);

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let pipeline = setup.pipeline(&MODULE, Descriptor::screen("map_tones").to(SHOWN_FORMAT))?;
    Ok(Box::new(move |commands, frame| {
        pipeline.cover(commands, frame.bindings, Attachments::kept([frame.targets.toned.view()]))
    }))
}
