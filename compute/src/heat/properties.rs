//! What the passes of heat know of the material table, in their own units.
//!
//! A *weight* is heat for each degree: what a cell holds, or what passes a face in one step.

use std::collections::BTreeMap;

use glam::UVec4;

use super::PERIOD;
use super::field::{DEGREE, stored_of};
use crate::context::ROW;
use crate::gpu::Output;
use crate::materials::{CLASSES, MaterialState, PhaseChange, SHADES, TEMPERATURES};
use crate::{Module, PassContext, Phase, wgsl};

/// Heat runs this many times faster than it does in life.
const SPEED_UP: f64 = 1_000.0;
/// What still air takes from a surface, in W/(m²·K).
const AIR_TRANSFER: f64 = 10.0;
/// In J/(kg·K), for a state that does not say.
const USUAL_HEAT_CAPACITY: f64 = 1_000.0;
/// In metres.
const CELL: f64 = 0.05;
/// A weight of 1, in J/(m³·K).
const WEIGHT_UNIT: f64 = 512.0;
/// An octant's weights can then be added up, and multiplied by degrees, in a word.
const MOST_WEIGHT: f64 = 16_383.0;
/// Set in the stored code of a product that takes a random shade.
const SHADED: u32 = 1 << 15;

pub(super) const MODULE: Module = wgsl!("properties.wgsl").with(|context, out| {
    let conducts = |state: &MaterialState| context.materials.conductivity(state) > 0.0;
    let is_gas = |state: &MaterialState| state.traits.phase == Phase::Gas;
    out.constant("CLASS_COUNT", CLASSES as u32 + 1)
        .constant("SHADED", SHADED)
        .constant("AIR_CONDUCTANCE", conductance(AIR_TRANSFER * CELL).round() as u32)
        .code(context.predicate("conducts", conducts))
        .code(context.predicate("insulates", |state| !conducts(state) && !is_gas(state)))
        .code(context.predicate("escapes", |state| state.traits.thermal.escapes && is_gas(state)))
        .code(context.predicate("can_change", |state| {
            let changes = context.materials.phase_changes(state);
            state.traits.thermal.escapes || changes.iter().any(Option::is_some)
        }))
        .code(tests_of_ranges(context));
});

/// The two tables that `properties.wgsl` reads.
pub(super) fn tables(context: &PassContext) -> [Output; 2] {
    let PassContext { gpu, grid, materials, .. } = context;
    let (mut bodies, mut changes) = ([UVec4::ZERO; CLASSES + 1], [UVec4::ZERO; CLASSES + 1]);
    for (class, code) in grid.palette().by_stored_code().step_by(SHADES.into()).enumerate() {
        if let Some(state) = code.and_then(|code| materials.form(code)) {
            (bodies[class], changes[class]) = entries_of(state, context);
        }
    }
    [("thermal_bodies", bodies), ("phase_changes", changes)]
        .map(|(name, table)| Output::Kept(name, gpu.uniform(&name.replace('_', " "), &table)))
}

/// What passes between two cells of this conductivity in a step.
fn conductance(conductivity: f64) -> f64 {
    conductivity * SPEED_UP * f64::from(PERIOD) / 60.0 / (CELL * CELL) / WEIGHT_UNIT
}

fn entries_of(state: &MaterialState, context: &PassContext) -> (UVec4, UVec4) {
    let (materials, palette) = (&context.materials, context.grid.palette());
    let (thermal, density) = (&state.traits.thermal, state.traits.density);
    let capacity = density * thermal.heat_capacity.unwrap_or(USUAL_HEAT_CAPACITY) / WEIGHT_UNIT;
    let conductance = conductance(materials.conductivity(state)).clamp(1.0, MOST_WEIGHT / 2.0);
    // A cell of a fixed temperature keeps its heat to itself, and is half a cell from its octant's.
    let (capacity, coupling) = match thermal.temperature {
        Some(_) => (0.0, 2.0 * conductance),
        None => [capacity.clamp(8.0, MOST_WEIGHT); 2].into(),
    };
    let change = |(change, product): (&PhaseChange, &MaterialState)| {
        // A cell of gas stands for all that a cell of its liquid or solid boils into.
        let is_gas = state.traits.phase == Phase::Gas;
        let latent = change.heat * if is_gas { product.traits.density } else { density };
        let span = latent / WEIGHT_UNIT / (8.0 * coupling) * f64::from(DEGREE);
        let code = palette.stored(product.new_cell(0)) | (SHADED * u32::from(product.is_shaded()));
        (stored_of(change.at.round()) as u32 | code << 16, span.max(1.0) as u32)
    };
    let [freezes, melts] = (materials.phase_changes(state)).map(|it| {
        it.filter(|(_, product)| palette.codes().contains(product.codes.start)).map(change)
    });
    let (freezes, melts) = (freezes.unwrap_or((0, 1)), melts.unwrap_or((0xffff, 1)));

    let pair = |low: u32, high: u32| low.min(0xffff) | high.min(0xffff) << 16;
    let [lowest, highest] = materials.stable_range(state).map(|end| stored_of(end.into()) as u32);
    let reach = |span: u32| if capacity == 0.0 { u32::MAX } else { span.saturating_mul(2) };
    let body = UVec4::new(
        pair(capacity as u32, conductance.round() as u32),
        coupling as u32,
        pair(lowest, highest),
        pair(reach(freezes.1), reach(melts.1)),
    );
    (body, UVec4::new(freezes.0, freezes.1, melts.0, melts.1))
}

/// WGSL for `fn is_unsettled(row: Row, air: i32) -> u32`, the cells that cannot rest in such air, and
/// `fn stable_range(row: Row, bit: u32) -> vec2i`, one cell's lowest and highest °C.
fn tests_of_ranges(context: &PassContext) -> String {
    let (materials, palette) = (&context.materials, context.grid.palette());
    let mut by_range = BTreeMap::<_, Vec<_>>::new();
    for state in context.states_in_palette() {
        by_range.entry(materials.stable_range(state)).or_default().extend(state.codes.clone());
    }
    let [coldest, hottest] = [TEMPERATURES.start(), TEMPERATURES.end()].map(|&end| end as i32);
    by_range.remove(&[coldest, hottest]);
    let (mut unsettled, mut ranges) = (String::new(), String::new());
    for ([lowest, highest], codes) in by_range {
        let cells = palette.mask("row", codes.into_iter().collect());
        unsettled += &format!(" | select(0u, {cells}, air < ({lowest}) || air > ({highest}))");
        ranges +=
            &format!("range = select(range, vec2i({lowest}, {highest}), ({cells} & bit) != 0u);");
    }
    format!(
        "fn is_unsettled(row: {ROW}, air: i32) -> u32 {{ return escapes(row){unsettled}; }}
fn stable_range(row: {ROW}, bit: u32) -> vec2i {{ var range = vec2i({coldest}, {hottest}); {ranges} return range; }}"
    )
}
