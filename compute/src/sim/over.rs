//! The test of whether an edit or a source may replace a cell, as the GPU makes it.

use glam::UVec3;

use crate::materials::MaterialState;
use crate::{Buffer, Module, Over, PassContext, wgsl};

pub(super) const MODULE: Module = wgsl!("over.wgsl").with(|_, out| {
    out.constant("TAG_VECTORS", PassContext::TABLE_VECTORS as u32);
});

const ID_TAG: u32 = 0xff;
const GAS_TAG: u32 = 1 << 8;
const MOVING_TAG: u32 = 1 << 9;

/// For each stored code, all that an [`Over`] can ask of it.
pub(super) fn tags(context: &PassContext) -> Buffer {
    context.code_table("code tags", |_, state| tags_of(state))
}

fn tags_of(form: &MaterialState) -> u32 {
    let tag = |over: Over, tag| if over.allows(form) { tag } else { 0 };
    u32::from(form.id) | tag(Over::Gas, GAS_TAG) | tag(Over::Moving, MOVING_TAG)
}

/// A test that no cell passes.
pub(super) const NOTHING: UVec3 = UVec3::Z;

/// The tags to look at, what to compare them with, and 1 if they must differ.
pub(super) fn test_for(over: Over) -> UVec3 {
    match over {
        Over::Anything => UVec3::ZERO,
        Over::Only(id) => UVec3::new(ID_TAG, id.into(), 0),
        Over::Except(id) => UVec3::new(ID_TAG, id.into(), 1),
        Over::Gas => UVec3::new(GAS_TAG, 0, 1),
        Over::Moving => UVec3::new(MOVING_TAG, 0, 1),
    }
}
