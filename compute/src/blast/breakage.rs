//! How hard each solid is, and what it breaks into.

use crate::materials::{MaterialState, Structure};
use crate::{Buffer, Code, Materials, Module, PassContext, Phase, wgsl};

pub(super) const MODULE: Module = wgsl!("breakage.wgsl").with(|_, out| {
    out.constant("HARDNESS_UNIT", HARDNESS_UNIT as i32)
        .constant("UNBREAKABLE", i32::from(u16::MAX))
        .constant("TABLE_VECTORS", PassContext::TABLE_VECTORS as u32);
});

const HARDNESS_UNIT: f64 = 64.0;

/// For each stored code, that of its rubble and then, in the high half, its hardness.
pub(crate) fn table(context @ PassContext { grid, materials, .. }: &PassContext) -> Buffer {
    context.code_table("breakage", |code, state| {
        let (broken, hardness) = breakage(materials, code, state);
        grid.palette().stored(broken) | u32::from(hardness) << 16
    })
}

fn breakage(materials: &Materials, code: Code, state: &MaterialState) -> (Code, u16) {
    let is_indestructible = materials.get(state.id).is_some_and(|it| it.indestructible);
    match materials.rubble_of(state).filter(|_| !is_indestructible) {
        Some(rubble) => {
            let shade = (code - state.codes.start) % rubble.codes.len() as Code;
            (rubble.codes.start + shade, (state.traits.hardness * HARDNESS_UNIT) as u16)
        }
        None if state.traits.phase != Phase::Solid => (code, 0),
        None if state.traits.is_solid_as(Structure::Cover) => (code, 0),
        None => (code, u16::MAX),
    }
}
