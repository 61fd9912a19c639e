// Where grains can go, for 32 of them at a time.

import package::grid::addressing::{CHUNK_SIDE, UP};
import package::grid::cells::{past_row, row_at};
import package::grid::row::{ALL, Row, heavier};
import package::materials::phases::{is_fluid, slides};
import package::sim::row_flags::BARRIER;
import package::sim::stored_flags::flags_at;

// Set in a listed row's index if any chunk within reach has a barrier. If none has, every way is clear.
const NEAR_BARRIER = 1u << 31u;

// The cells that these grains would sink through.
fn gives_way(row: Row, grains: Row) -> u32 { return is_fluid(row) & heavier(grains, row); }

// The masks of two rows as one, which starts at `x` in the first.
fn straddling(first: u32, second: u32, x: i32) -> u32 {
    let shift = u32(x & 31);
    return (first >> shift) | ((second << 1u) << (31u - shift));
}

// Loose powder is no obstacle: a hop through it stands for a shove that is passed on. Nor is a row that has
// only gained one since the fall, or results would depend on NEAR_BARRIER, which may be set for nothing.
fn passable_in(cell: vec3i, mask: u32) -> u32 {
    if mask == 0u || (flags_at(cell).holds & BARRIER) == 0u { return ALL; }
    let row = row_at(cell);
    return is_fluid(row) | slides(row);
}

// For the masked cells of a strip.
fn passable_from(start: vec3i, mask: u32) -> u32 {
    return straddling(passable_in(start, mask), passable_in(start + vec3i(CHUNK_SIDE, 0, 0), past_row(mask, u32(start.x & 31))), start.x);
}

// The next step of a straight hop that has gone so far. It is from face to face, so it never slips
// through a slanting wall, and it goes down no sooner than the line does.
fn next_step(hop: vec3i, gone: vec3i) -> vec3i {
    let is_low_enough = dot(gone.xz, hop.xz) * -hop.y < (1 - gone.y) * dot(hop.xz, hop.xz);
    let midpoints = (2 * abs(gone.xz) + 1) * abs(hop.zx);
    let across = select(vec3i(0, 0, sign(hop.z)), vec3i(sign(hop.x), 0, 0), midpoints.x <= midpoints.y);
    return select(-UP, across, is_low_enough);
}

// Those of the masked grains whose hop passes nothing firm, such as the shelf that they lie on.
fn with_clear_way(origin: vec3i, grains: u32, hop: vec3i) -> u32 {
    var clear = grains;
    var gone = vec3i(0);
    loop {
        gone += next_step(hop, gone);
        clear &= passable_from(origin + gone, clear);
        continuing { break if clear == 0u || all(gone == hop); }
    }
    return clear;
}
