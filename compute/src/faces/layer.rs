//! Which cells have faces, and in which of the two layers.

use crate::context::ROW;
use crate::materials::MaterialState;
use crate::{Materials, Module, PassContext, Phase, wgsl};

pub(super) const MODULE: Module = wgsl!("layer.wgsl").with(|context, out| {
    for (name, layer) in [("is_opaque", Layer::Solid), ("is_clear", Layer::Clear)] {
        out.code(
            context.predicate(name, |form| Layer::of(form, &context.materials) == Some(layer)),
        );
    }
    out.code(other_material(context));
});

/// Faces are merged and drawn within their layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Opaque cells, which hide their neighbours' faces.
    Solid,
    /// See-through cells, other than gases.
    Clear,
}

impl Layer {
    /// The layer of a form's faces. A gas has none. Every state of a see-through material is in
    /// the clear layer, so that its faces follow from the public ids alone.
    pub fn of(form: &MaterialState, materials: &Materials) -> Option<Self> {
        let base = materials.base(form.id).unwrap_or(form);
        if form.traits.phase == Phase::Gas {
            None
        } else if form.traits.is_see_through() || base.traits.is_see_through() {
            Some(Self::Clear)
        } else {
            Some(Self::Solid)
        }
    }
}

/// Numbers the materials of the clear layer from 1, and compares those numbers a bit at a time.
fn other_material(context: &PassContext) -> String {
    let materials = &context.materials;
    let held = context.states_in_palette();
    let clear = held.filter(|form| Layer::of(form, materials) == Some(Layer::Clear));
    let mut ids: Vec<u8> = clear.map(|form| form.id).collect();
    ids.sort_unstable();
    ids.dedup();
    let number = |form: &MaterialState| ids.binary_search(&form.id).map_or(0, |at| at + 1);
    let (mut planes, mut differences) = (String::new(), String::new());
    for bit in 0..ids.len().bit_width() {
        let codes = materials.codes_where(|form| number(form) >> bit & 1 != 0);
        planes += &context.predicate_of(&format!("clear_number_{bit}"), codes);
        differences += &format!(" | (clear_number_{bit}(a) ^ clear_number_{bit}(b))");
    }
    format!("{planes}fn other_material(a: {ROW}, b: {ROW}) -> u32 {{ return 0u{differences}; }}\n")
}
