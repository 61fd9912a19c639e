//! The ground as the wind finds it, and which powders it can lift.

use super::params::in_steps;
use crate::{Module, PassContext, Phase, wgsl};

pub(super) const MODULE: Module = wgsl!("ground.wgsl").with(|context, out| {
    out.code(threshold_of(context));
});

/// WGSL for `fn threshold_of(code: u32) -> i32`, which is 0 for what never drifts.
fn threshold_of(context: &PassContext) -> String {
    let palette = context.grid.palette();
    let states = context.states_in_palette().filter(|state| state.traits.phase == Phase::Powder);
    let cases = states.filter_map(|state| {
        let (first, count) = (palette.stored(state.codes.start), state.codes.len());
        let threshold = in_steps(state.traits.wind_threshold?);
        Some(format!("    found = select(found, {threshold}, code - {first}u < {count}u);\n"))
    });
    let cases: String = cases.collect();
    format!(
        "fn threshold_of(code: u32) -> i32 {{\n    var found = 0;\n{cases}    return found;\n}}"
    )
}
