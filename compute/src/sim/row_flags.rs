//! Flags for each row, which the fall pass writes while it has the row at hand.
//!
//! From four rows' flags the compact pass can tell that sixteen blocks have nothing to do, without
//! reading them. Most of an awake chunk is like that: open air, the inside of a dune, or a lake's depths.

use crate::materials::ReactionTable;
use crate::{Module, PassContext, Phase, wgsl, wgsl_struct};

pub(super) const MODULE: Module = wgsl!("row_flags.wgsl").with(|context, out| {
    out.structure::<RowFlags>()
        .constant("PARTNER_BITS", PARTNER_BITS as u32)
        .code(reactants(context));
});

const PARTNER_BITS: usize = ReactionTable::MOST_PARTNERS;

wgsl_struct! {
    pub(super) struct RowFlags {
        /// The cells that fell on this tick.
        fell: u32,
        /// Flags for what the row holds after the fall.
        holds: u32,
    }
}

/// WGSL for `is_restless`, and for `partners_in`, which has a bit for each side of each pair.
fn reactants(context: &PassContext) -> String {
    let materials = &context.materials;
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
    context.predicate_of("is_restless", reactions.unstable | other_gases) + &partners
}
