// What a row holds, in a word.
// From Rust: RowFlags, PARTNER_BITS, is_restless, partners_in.

import package::bits::flag;
import package::grid::row::Row;
import package::materials::phases::{falls, is_fluid, is_liquid};

// The low bits of `RowFlags.holds` are `partners_in`'s.
const WET = 1u << 15u;
const RESTLESS = 1u << 16u;
const FLUID = 1u << 17u;
// A liquid or a powder that is not falling.
const LANDED = 1u << 18u;
// A liquid that is not falling.
const POOL = 1u << 19u;
// Six bits for the class bits that some cell has set, and six for those that some cell has clear.
const CLASS_BITS = 20u;

fn class_bits_in(planes: Row) -> u32 {
    return flag(planes.low.z, 1u) | flag(planes.low.w, 2u) | flag(planes.high.x, 4u)
        | flag(planes.high.y, 8u) | flag(planes.high.z, 16u) | flag(planes.high.w, 32u);
}

fn flags_of(row: Row, fell: u32) -> RowFlags {
    let classes = class_bits_in(row) | (class_bits_in(Row(~row.low, ~row.high)) << 6u);
    let movement = flag(is_restless(row), RESTLESS) | flag(is_fluid(row), FLUID) | flag(falls(row) & ~fell, LANDED)
        | flag(is_liquid(row), WET) | flag(is_liquid(row) & ~fell, POOL);
    return RowFlags(fell, partners_in(row) | movement | (classes << CLASS_BITS));
}

// Whether anything could move or react in blocks whose lower and upper rows hold these.
fn is_lively(low: u32, high: u32) -> bool {
    let holds = low | high;
    let is_mixed = ((holds >> CLASS_BITS) & (holds >> (CLASS_BITS + 6u))) != 0u;
    let may_sink = is_mixed && (high & LANDED) != 0u && (holds & FLUID) != 0u;
    let partners_meet = (holds & (holds >> PARTNER_BITS) & ((1u << PARTNER_BITS) - 1u)) != 0u;
    return may_sink || partners_meet || (holds & RESTLESS) != 0u;
}
