//! What the flow knows of the material table.

use crate::materials::MaterialState;
use crate::{Materials, Module, PassContext, Phase, wgsl, wgsl_struct};

pub(super) const MODULE: Module = wgsl!("liquids.wgsl").with(|context, out| {
    out.structure::<Liquid>()
        .constant("LIQUID_COUNT", by_rank(&context.materials).count() as u32)
        .code(context.predicate("is_other_gas", MaterialState::is_other_gas))
        .code(liquid_of(context))
        .code(rank_of(context))
        .code(density_of(context))
        .code(liquids_in(context));
});

/// A square metre a second, in cells squared a tick.
const CELLS_SQUARED_A_TICK: f64 = 400.0 / 60.0;
/// The `viscosity` of a [`Liquid`] that does not move at all.
const STIFFEST: f64 = (1 << 30) as f64;

wgsl_struct! {
    struct Liquid {
        /// The stored code of a new cell.
        code: u32,
        /// 1 if its codes are shades, and 0 if they are levels.
        is_shaded: u32,
        /// In kg/m³.
        density: i32,
        /// A film's friction for each tick, times the square of its depth, in fixed point.
        viscosity: i32,
    }
}

/// The heaviest first.
pub(super) fn by_rank(materials: &Materials) -> impl Iterator<Item = &MaterialState> {
    materials.forms().iter().rev().filter(|state| state.traits.phase == Phase::Liquid)
}

/// Those that the grid can hold, with their ranks.
fn in_palette(context: &PassContext) -> impl Iterator<Item = (u32, &MaterialState)> {
    let ranked = (0..).zip(by_rank(&context.materials));
    ranked.filter(|(_, state)| context.grid.palette().codes().contains(state.codes.start))
}

fn whole_density(state: &MaterialState) -> i32 {
    state.traits.density.round().clamp(1.0, u16::MAX.into()) as i32
}

/// WGSL for `fn liquid_of(rank: u32) -> Liquid`.
fn liquid_of(context: &PassContext) -> String {
    let cases = (0_u32..).zip(by_rank(&context.materials)).map(|(rank, state)| {
        let code = context.grid.palette().stored(state.new_cell(0));
        let (is_shaded, density) = (u32::from(state.is_shaded()), whole_density(state));
        // A film that sticks to the ground and is free on top loses 3ν/h² of its speed.
        let kinematic = state.traits.viscosity / f64::from(density) * CELLS_SQUARED_A_TICK;
        let viscosity = (3.0 * kinematic * 65_536.0).min(STIFFEST) as i32;
        format!("    if rank == {rank}u {{ found = Liquid({code}u, {is_shaded}u, {density}, {viscosity}); }}\n")
    });
    let cases: String = cases.collect();
    format!(
        "fn liquid_of(rank: u32) -> Liquid {{\n    var found = Liquid();\n{cases}    return found;\n}}"
    )
}

/// WGSL for `fn rank_of(code: u32) -> u32`, which is `LIQUID_COUNT` for what is no liquid.
fn rank_of(context: &PassContext) -> String {
    let palette = context.grid.palette();
    let cases = in_palette(context).map(|(rank, state)| {
        let (first, codes) = (palette.stored(state.codes.start), state.codes.len());
        format!("    if code - {first}u < {codes}u {{ found = {rank}u; }}\n")
    });
    let cases: String = cases.collect();
    format!(
        "fn rank_of(code: u32) -> u32 {{\n    var found = LIQUID_COUNT;\n{cases}    return found;\n}}"
    )
}

/// WGSL for `fn density_of(code: u32) -> i32`, for a powder or a liquid.
fn density_of(context: &PassContext) -> String {
    let palette = context.grid.palette();
    let states = context.states_in_palette().filter(|state| state.traits.phase.falls());
    let cases = states.map(|state| {
        let (code, density) = (palette.stored(state.codes.start), whole_density(state));
        format!("    found = select(found, {density}, code >= {code}u);\n")
    });
    let cases: String = cases.collect();
    format!("fn density_of(code: u32) -> i32 {{\n    var found = 0;\n{cases}    return found;\n}}")
}

/// WGSL for `fn liquids_in(row: Row) -> vec2u`: the set of them, and a word that depends on which is where.
fn liquids_in(context: &PassContext) -> String {
    let palette = context.grid.palette();
    let cases = in_palette(context).map(|(rank, state)| {
        let (cells, bit) = (palette.mask("row", state.codes.clone().collect()), 1_u32 << (rank % 32));
        let weight = 2 * rank + 1;
        format!("    {{ let cells = {cells}; found = vec2u(found.x | select(0u, {bit}u, cells != 0u), found.y + cells * {weight}u); }}\n")
    });
    let (row, cases): (_, String) = (crate::context::ROW, cases.collect());
    format!(
        "fn liquids_in(row: {row}) -> vec2u {{\n    var found = vec2u(0u);\n{cases}    return found;\n}}"
    )
}
