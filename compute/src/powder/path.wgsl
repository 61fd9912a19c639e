// Where grains can go, for 32 of them at a time. These rows start at any `x`.

import package::grid::addressing::{CHUNK_SIDE, UP};
import package::grid::cells::row_at;
import package::grid::row::{ALL, Row, heavier, row_of};
import package::materials::phases::{is_fluid, is_liquid, slides};
import package::sim::row_flags::BARRIER;
import package::sim::stored_flags::flags_at;

// Set in a listed row's index if any chunk within reach has a barrier. If none has, every way is clear.
const NEAR_BARRIER = 1u << 31u;

// The masks of two rows as one, which starts at `x` in the first.
fn straddling(first: u32, second: u32, x: i32) -> u32 {
    let shift = u32(x & 31);
    return (first >> shift) | ((second << 1u) << (31u - shift));
}

// The cells that these grains would sink through.
fn gives_way(row: Row, grains: Row) -> u32 { return is_fluid(row) & heavier(grains, row); }

// The cells that a grain of this code would sink through, and those that are liquid.
fn room_from(start: vec3i, code: u32) -> vec2u {
    let first = row_at(start);
    let second = row_at(start + vec3i(CHUNK_SIDE, 0, 0));
    return vec2u(
        straddling(gives_way(first, row_of(code)), gives_way(second, row_of(code)), start.x),
        straddling(is_liquid(first), is_liquid(second), start.x),
    );
}

// Loose powder is no obstacle: a hop through it stands for a shove that is passed on.
fn passable_in(cell: vec3i) -> u32 {
    if (flags_at(cell).holds & BARRIER) == 0u { return ALL; }
    let row = row_at(cell);
    return is_fluid(row) | slides(row);
}

fn passable_from(start: vec3i) -> u32 { return straddling(passable_in(start), passable_in(start + vec3i(CHUNK_SIDE, 0, 0)), start.x); }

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
    while clear != 0u && any(gone != hop) {
        gone += next_step(hop, gone);
        clear &= passable_from(origin + gone);
    }
    return clear;
}
