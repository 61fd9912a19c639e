// Smooth outlines from above, for a puddle or the foot of a pile. A place's coverage is a blur of the
// columns around it, and the outline is where that passes OUTLINE.

import package::common::maths::square;
import zandbak_compute::grid::cells::row_at;
import zandbak_compute::materials::phases::is_gas;

const OUTLINE = 0.58;
const WINDOW = 25;

fn window_offset(tap: i32) -> vec2i { return vec2i(tap % 5, tap / 5) - 2; }

// They add up to 1.
fn window_weight(offset: vec2i) -> f32 {
    let along = vec2f(3 - abs(offset)) / 9.0;
    return along.x * along.y;
}

// A blur would wipe a lone cell out, so one counts for more the fewer neighbours it has.
fn coverage_of(share: f32, is_own: bool) -> f32 { return select(share, max(share, 1.4 - 1.6 * share), is_own); }

// How far the surface sinks towards its outline, where it has sunk by 1.
fn sunk_by(coverage: f32) -> f32 { return square(saturate((0.9 - coverage) / 0.6) * 0.6 / (0.9 - OUTLINE)); }

// Seven cells of a row, with bit 3 at `cell`: set for those that are not gas.
fn filled_around(cell: vec3i) -> u32 {
    let first = cell - vec3i(3, 0, 0);
    let shift = u32(first.x & 31);
    return (~is_gas(row_at(first)) >> shift) | ((~is_gas(row_at(first + vec3i(6, 0, 0))) << 1u) << (31u - shift));
}
