//! The shadows of gases. Reads their map, and writes `gas_shadow`: for each of the sun's rays, how
//! much gas it meets, and about where.
//!
//! A depth cannot hold a shadow that is partial, so this one has a map of its own. The gases' boxes
//! are drawn first, to find the stretch of each ray that is worth marching.

use zandbak_compute::{GpuError, Module, wgsl};

use crate::common::placed_screen;
use crate::pass::{Recorder, Setup};
use crate::pipeline::{Attachments, Descriptor, greatest};
use crate::targets::Targets;
use crate::textures::LIGHT_FORMAT;

pub(super) const MODULE: Module = wgsl!("gases.wgsl").with(placed_screen);

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    if !setup.quality.has_fine_detail() {
        return Ok(Box::new(|_, _| Ok(())));
    }
    let bound =
        Descriptor::strips("gas_hull").shaded_by("bound_gas_shadow").to(greatest(LIGHT_FORMAT));
    let march = Descriptor::placed_screen("march_gas_shadow").to(LIGHT_FORMAT);
    let (bound, march) = (setup.pipeline(&MODULE, bound)?, setup.pipeline(&MODULE, march)?);
    let boxes = setup.maps.buffer("chunk_boxes")?;
    Ok(Box::new(move |commands, frame| {
        let Targets { gas_shadow_range, gas_shadow, .. } = frame.targets;
        bound.draw(
            commands,
            frame.bindings,
            Attachments::cleared([gas_shadow_range.view()]),
            |pass| {
                pass.draw_indirect(&boxes, 0);
            },
        )?;
        march.cover(commands, frame.bindings, Attachments::kept([gas_shadow.view()]))
    }))
}
