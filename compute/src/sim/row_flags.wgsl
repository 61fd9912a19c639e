// What a row holds, in a word that can be ORed with those of its neighbours. From the lowest bit:
// single flags, `partners_in`, and the `class_summary`.
// From Rust: RowFlags, FLAG_BITS, PARTNER_BITS, is_restless, partners_in.

import package::bits::{flag, without_lowest_bit};
import package::grid::addressing::{CHUNK_SIDE, grid};
import package::grid::dirty::BAND;
import package::grid::row::{ALL, Row, class_summary, is_of_several_classes};
import package::materials::phases::{falls, is_fluid, is_liquid, slides};

// A cell that can change with no neighbour, or a gas other than air.
const RESTLESS = 1u << 0u;
const FLUID = 1u << 1u;
// A liquid or a powder that is not falling.
const LANDED = 1u << 2u;
// A liquid that is not falling.
const POOL = 1u << 3u;
// Something that has just landed hard.
const IMPACT = 1u << 4u;
// A powder that slides, and is not falling.
const LOOSE = 1u << 5u;
// What a grain cannot hop through.
const BARRIER = 1u << 6u;
// Matter hangs over its fluid in several places, as grains do that are sinking: it is no part of a slope.
const SCATTERED = 1u << 7u;

const FIRST_CLASS_BIT = FLAG_BITS + 2u * PARTNER_BITS;

// `chunk_holds` has a word for each chunk, with at least all that its rows hold, and then one for each band.
fn band_holds_index(chunk: u32, band: u32) -> u32 { return grid.chunk_count + chunk * u32(CHUNK_SIDE / BAND) + band; }

// `roofed` masks the cells that are under a powder or a solid at rest.
fn flags_of(row: Row, fell: u32, roofed: u32) -> RowFlags {
    let hollows = is_fluid(row) & roofed;
    let movement = flag(is_restless(row), RESTLESS) | flag(is_fluid(row), FLUID) | flag(falls(row) & ~fell, LANDED)
        | flag(is_liquid(row) & ~fell, POOL) | flag(slides(row) & ~fell, LOOSE)
        | flag(~(is_fluid(row) | slides(row)), BARRIER) | flag(without_lowest_bit(hollows & ~(hollows << 1u)), SCATTERED);
    return RowFlags(fell, movement | (partners_in(row) << FLAG_BITS) | (class_summary(row, ALL) << FIRST_CLASS_BIT));
}

// Whether both sides of some pair of partners are there.
fn partners_meet(holds: u32) -> bool {
    return extractBits(holds & (holds >> PARTNER_BITS), FLAG_BITS, PARTNER_BITS) != 0u;
}

// Whether anything could move or react in blocks whose lower and upper rows hold these. A new rule
// of the step needs its place here: the tests hold every result against one with no filter.
fn is_lively(low: u32, high: u32) -> bool {
    let holds = low | high;
    let may_sink = is_of_several_classes(holds >> FIRST_CLASS_BIT) && (high & LANDED) != 0u && (holds & POOL) != 0u;
    return may_sink || partners_meet(holds) || (holds & RESTLESS) != 0u;
}
