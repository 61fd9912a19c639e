//! Flags for each row, which the fall pass writes while it has the row at hand.
//!
//! From four rows' flags the compact pass can tell that sixteen blocks have nothing to do, without
//! reading them. Most of an awake chunk is like that: open air, the inside of a dune, or a lake's depths.

use crate::grid::Palette;
use crate::materials::{CodeSet, MaterialState};
use crate::{Module, PassContext, wgsl, wgsl_struct};

pub(super) const MODULE: Module = wgsl!("row_flags.wgsl").with(|context, out| {
    out.structure::<RowFlags>()
        .constant("FLAG_BITS", FLAG_BITS)
        .constant("PARTNER_BITS", most_partners(context.grid.palette()) as u32)
        .code(reactants(context));
});

/// A word of flags has so many single ones, then two bits for each pair of partners, and then two
/// for each plane of the class.
const FLAG_BITS: u32 = 8;

/// The fall pass tests every row for every side of every pair, so no test may be long.
const MOST_READS: usize = 32;

pub(super) fn most_partners(palette: &Palette) -> usize {
    ((u32::BITS - FLAG_BITS) / 2 - palette.class_planes()).min(6) as usize
}

wgsl_struct! {
    pub(super) struct RowFlags {
        /// The cells that are in the air, or landed on this tick.
        fell: u32,
        /// Flags for what the row holds after the fall.
        holds: u32,
    }
}

/// WGSL for `is_restless`, and for `partners_in`, which has a bit for each side of each pair.
fn reactants(context: &PassContext) -> String {
    let (PassContext { materials, reactions, .. }, palette) = (context, context.grid.palette());
    let other_gases = materials.codes_where(MaterialState::is_other_gas);
    let flags = reactions.partners.iter().enumerate().flat_map(|(at, &(first, second))| {
        let flag = |codes: CodeSet, bit: usize| {
            let mut mask = palette.rough_mask("row", codes, MOST_READS);
            // Air is nearly everywhere, and must not be taken for its neighbours in the palette.
            if !codes.contains(materials.empty()) && mask != palette.mask("row", codes) {
                mask = format!(
                    "{mask} & {}",
                    palette.mask("row", !CodeSet::from_iter([materials.empty()]))
                );
            }
            format!("\n        | flag({mask}, {}u)", 1 << bit)
        };
        [flag(first, at), flag(second, at + most_partners(palette))]
    });
    let partners = format!(
        "fn partners_in(row: Row) -> u32 {{\n    return 0u{};\n}}\n",
        flags.collect::<String>()
    );
    context.predicate_of("is_restless", reactions.unstable | other_gases) + &partners
}
