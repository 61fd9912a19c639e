//! The traits of materials that loose solids need.

use glam::DVec3;

use crate::flight::in_speed_units;
use crate::materials::{MaterialState, Structure};
use crate::{Buffer, Module, PassContext, wgsl};

/// In kg/m³.
const DENSITY_UNIT: f64 = 8.0;
/// More than any metal, and little enough that a run's moment fits in a word.
const HEAVIEST: f64 = 4_000.0;

pub(super) const MODULE: Module = wgsl!("matter.wgsl").with(|context, out| {
    let is_anchor = |state: &MaterialState| {
        let is_fixed =
            state.traits.is_solid_as(Structure::Rigid) && !context.materials.is_rigid(state);
        is_fixed || state.traits.is_solid_as(Structure::Anchor)
    };
    let gives_way = |state: &MaterialState| {
        state.traits.phase.is_fluid() || state.traits.is_solid_as(Structure::Cover)
    };
    out.code(context.predicate("is_rigid", |state| context.materials.is_rigid(state)))
        .code(context.predicate("is_anchor", is_anchor))
        .code(context.predicate("gives_way", gives_way));
});

/// For each stored code, its density and then, in the high half, the speed that shatters it.
pub(super) fn table(context: &PassContext) -> Buffer {
    context.code_table("matter", |_, MaterialState { traits, .. }| {
        let density = (traits.density / DENSITY_UNIT).clamp(1.0, HEAVIEST).round() as u32;
        let toughness = in_speed_units(DVec3::splat(traits.shatters)).x.min(u16::MAX.into());
        density | (toughness as u32) << 16
    })
}
