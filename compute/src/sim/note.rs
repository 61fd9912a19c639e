//! A note on each row, which the fall pass writes while it has the row at hand.
//!
//! From four notes the sift can tell that sixteen blocks have nothing to do, without reading them.
//! Most of an awake chunk is like that: open air, the inside of a dune, or a lake's depths.

use crate::gpu::WgslStruct;
use crate::materials::ReactionTable;
use crate::{Materials, Part, Phase, wgsl, wgsl_constants, wgsl_struct};

/// `note_on` and `is_lively`.
pub(super) const NOTES: Part = Part::All(&[
    Part::Struct(Note::layout),
    wgsl_constants!(PARTNER_BITS: u32 = PARTNER_BITS as u32),
    Part::ForMaterials(reactants),
    wgsl!("note.wgsl"),
]);

const PARTNER_BITS: usize = ReactionTable::MOST_PARTNERS;

wgsl_struct! {
    pub(super) struct Note {
        /// The cells that fell on this tick.
        fell: u32,
        /// Flags for what the row holds after the fall.
        holds: u32,
    }
}

/// WGSL for `is_restless`, and for `partners_in`, which has a bit for each side of each pair.
fn reactants(materials: &Materials) -> String {
    let reactions = materials.reactions();
    let other_gases = materials.codes_where(|form| form.traits.phase == Phase::Gas && form.id != 0);
    let flags = reactions.partners.iter().enumerate().flat_map(|(at, &(first, second))| {
        let flag = |codes, bit: usize| {
            format!("\n        | flag({}, {}u)", materials.mask("row", codes), 1 << bit)
        };
        [flag(first, at), flag(second, at + PARTNER_BITS)]
    });
    let partners = format!(
        "fn partners_in(row: Row) -> u32 {{\n    return 0u{};\n}}\n",
        flags.collect::<String>()
    );
    materials.predicate_of("is_restless", reactions.unstable | other_gases) + &partners
}
