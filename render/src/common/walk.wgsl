// Following a ray through the grid a row of cells at a time. It passes from cell to cell only
// through their sides, so no wall is too thin to stop it.

import zandbak_compute::bits::highest_bit;
import zandbak_compute::faces::sides::axis_of;
import zandbak_compute::grid::row::ALL;

struct Walk {
    start: vec3f,
    heading: vec3f,
    cell: vec3i,
    // How many of `heading` from `start` it entered `cell`, and along which axis.
    at: f32,
    axis: u32,
}

const ROW_BOX = vec3i(32, 1, 1);

fn walk_from(start: vec3f, heading: vec3f, at: f32) -> Walk {
    return Walk(start, heading, vec3i(floor(start + heading * at)), at, 1u);
}

fn least(values: vec3f) -> f32 { return min(values.x, min(values.y, values.z)); }

fn axis_of_least(values: vec3f) -> u32 {
    return select(select(2u, 1u, values.y <= values.z), 0u, values.x <= min(values.y, values.z));
}

// The mask of a row's cells from one `x` to another, both included.
fn cells_between(a: i32, b: i32) -> u32 {
    return (ALL << u32(min(a, b) & 31)) & (ALL >> u32(~max(a, b) & 31));
}

// How many of `heading` it takes to go one cell up each axis.
fn pace_of(heading: vec3f) -> vec3f {
    return select(vec3f(-1.0), vec3f(1.0), heading >= vec3f(0.0)) / max(abs(heading), vec3f(1e-12));
}

// The cell of the walk's box that it is in at `at`. Boxes have sides that are powers of two.
fn cell_within(walk: Walk, size: vec3i, at: f32) -> vec3i {
    let cell = walk.cell;
    let rises = walk.heading >= vec3f(0.0);
    let reached = vec3i(floor(walk.start + walk.heading * at));
    return clamp(reached, select(cell & -size, cell, rises), select(cell, cell | (size - 1), rises));
}

// The walk as it leaves its box.
fn leave_box(walk: Walk, size: vec3i) -> Walk {
    let cell = walk.cell;
    let rises = walk.heading >= vec3f(0.0);
    let border = (cell & -size) + select(vec3i(0), size, rises);
    let exits = (vec3f(border) - walk.start) * pace_of(walk.heading);
    let axis = axis_of_least(exits);
    let at = max(least(exits), walk.at);
    let next = select(cell_within(walk, size, at), border - vec3i(!rises), axis_of(2u * axis));
    return Walk(walk.start, walk.heading, next, at, axis);
}

// The largest box around a cell that is empty, going by a bit for each beam of 32x4x4 cells of its
// chunk, or else its row.
fn empty_box_at(cell: vec3i, beams: vec2u) -> vec3i {
    let beam = vec2u(cell.yz & vec2i(31)) / 4u;
    let is_taken = ((select(beams.x, beams.y, beam.x >= 4u) >> (beam.x % 4u * 8u + beam.y)) & 1u) != 0u;
    return select(select(vec3i(32, 4, 4), ROW_BOX, is_taken), vec3i(32), all(beams == vec2u()));
}

fn point_of(walk: Walk) -> vec3f { return walk.start + walk.heading * walk.at; }

// The side by which it came into its cell.
fn side_entered(walk: Walk) -> u32 { return 2u * walk.axis + u32(any((walk.heading >= vec3f(0.0)) & axis_of(2u * walk.axis))); }

// The mask of the cells of its row that it passes through, up to `at`.
fn cells_passed(walk: Walk, at: f32) -> u32 { return cells_between(walk.cell.x, cell_within(walk, ROW_BOX, at).x); }

// The walk at the first of these cells of its row.
fn walk_to_first(walk: Walk, cells: u32) -> Walk {
    let rises = walk.heading.x >= 0.0;
    let x = (walk.cell.x & ~31) + i32(select(highest_bit(cells), firstTrailingBit(cells), rises));
    if x == walk.cell.x { return walk; }
    let at = (f32(x + i32(!rises)) - walk.start.x) * pace_of(walk.heading).x;
    return Walk(walk.start, walk.heading, vec3i(x, walk.cell.yz), max(at, walk.at), 0u);
}
