//! The shadows of gases. Reads their map, and writes `gas_shadow`: for each of the sun's rays, how
//! much gas it meets, and about where.
//!
//! A depth cannot hold a shadow that is partial, so this one has a map of its own. The gases' boxes
//! are drawn first, to find the stretch of each ray that is worth marching.

use zandbak_compute::{GpuError, Shader, part};

use crate::maps::{GASES, MAPS};
use crate::painter::{Onto, Style, greatest};
use crate::pass::{Pass, Recorder, Setup};
use crate::targets::Targets;
use crate::textures::LIGHT_FORMAT;

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader { label: "gas shadows", parts: &[MAPS, GASES, part!("gases.wgsl")] };

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    if !setup.quality.has_fine_detail() {
        return Ok(Box::new(|_, _| Ok(())));
    }
    let bound = Style::strips("gas_hull").shaded_by("bound_gas_shadow").to(greatest(LIGHT_FORMAT));
    let march = Style::placed_screen("march_gas_shadow").to(LIGHT_FORMAT);
    let (bound, march) = (setup.painter(&SHADER, bound)?, setup.painter(&SHADER, march)?);
    Ok(Box::new(move |commands, frame| {
        let Targets { gas_shadow_range, gas_shadow, .. } = frame.targets;
        bound.draw(commands, frame.bindings, Onto::cleared([gas_shadow_range.view()]), |pass| {
            pass.draw_indirect(&frame.setup.maps.gas_boxes, 0);
        })?;
        march.cover(commands, frame.bindings, Onto::kept([gas_shadow.view()]))
    }))
}
