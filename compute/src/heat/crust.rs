//! What a liquid sets into, which a spring of it breaks through.

use crate::context::ROW;
use crate::materials::MaterialState;
use crate::{Materials, Module, Phase, wgsl};

pub(super) const MODULE: Module = wgsl!("crust.wgsl").with(|context, out| {
    let (materials, palette) = (&context.materials, context.grid.palette());
    let liquids = context.states_in_palette().filter(|state| state.traits.phase == Phase::Liquid);
    let tests = liquids.filter_map(|liquid| {
        let id = crust_of(liquid, materials)?.id;
        let crust = materials.codes_where(|state| state.id == id && !state.traits.phase.is_fluid());
        let (cells, class) = (palette.mask("row", crust), palette.stored(liquid.codes.start) / 4);
        Some(format!(" | select(0u, {cells}, code / 4u == {class}u)"))
    });
    let tests: String = tests.collect();
    out.code(format!("fn is_crust_of(row: {ROW}, code: u32) -> u32 {{ return 0u{tests}; }}"));
});

/// The first state that is not a fluid, as it freezes and freezes again.
fn crust_of<'a>(liquid: &'a MaterialState, materials: &'a Materials) -> Option<&'a MaterialState> {
    let colder = |state: &&'a MaterialState| Some(materials.phase_changes(state)[0]?.1);
    let mut states = std::iter::successors(Some(liquid), colder).take(materials.forms().len());
    states.find(|state| !state.traits.phase.is_fluid())
}
