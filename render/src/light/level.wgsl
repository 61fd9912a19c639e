// A liquid's smooth surface. Like a powder's outline it lies within the cells, so a ray finds it by
// passing the corners that stand out of it.

import package::common::walk::{Walk, leave_box, point_of};
import package::geometry::visibility::{Hit, hit_of_walk};
import package::light::layers::walk_to_border;
import package::maps::coverage::sunk_by;
import package::maps::read::{liquid_at, massive_at};
import package::maps::read_pools::pool_at;
import zandbak_compute::grid::row::Row;

// How far under the top of its cells it lies.
const LEVEL_DEPTH = 0.55;

// The height of the pool in a cell's column, or 0 if the cell is not at the top of that.
fn level_in_column(cell: vec3i) -> f32 {
    let height = pool_at(vec2f(cell.xz) + 0.5).height;
    return select(0.0, height, abs(f32(cell.y) + 0.5 - height) < 3.0 && liquid_at(cell) > 0.0);
}

// How far a point is above the surface. At a cliff the map is a blend, which must not cut deep.
fn above_level(point: vec3f, column: f32) -> f32 {
    let pool = pool_at(point.xz);
    return point.y - max(pool.height, column - 1.5) + LEVEL_DEPTH + (1.0 - LEVEL_DEPTH) * sunk_by(pool.coverage);
}

// Whether a face is a pool's top or one of the steps in that, which stand for a level surface.
fn is_level_face(hit: Hit) -> bool {
    let cell = hit.cell;
    let under_next = cell + vec3i(hit.normal) - vec3i(0, 1, 0);
    let is_step = liquid_at(under_next) + massive_at(under_next) > 0.0 || under_next.y < 0;
    return liquid_at(cell) > liquid_at(cell + vec3i(0, 1, 0)) && (is_step || hit.normal.y > 0.0);
}

// Where a ray comes into a see-through layer, and whether that is through a level surface.
struct Entry { walk: Walk, is_level: bool }

// The next entry, from a walk in any cell.
fn next_entry(first: Walk, end: f32, is_smoothed: bool) -> Entry {
    var entry = Entry(first, false);
    var passes = true;
    while passes {
        let walk = walk_to_border(entry.walk, Row(), false, end);
        let next = leave_box(walk, vec3i(1));
        let column = level_in_column(walk.cell) * f32(is_smoothed);
        let above = vec2f(above_level(point_of(walk), column), above_level(point_of(next), column));
        let is_over = column > 0.0 && above.x > 0.0 && walk.at < end;
        passes = is_over && above.y > 0.0;
        entry = Entry(walk, is_over);
        entry.walk.at = mix(walk.at, next.at, select(0.0, saturate(above.x / max(above.x - above.y, 1e-6)), is_over));
        if passes { entry.walk = next; }
    }
    entry.is_level |= is_level_face(hit_of_walk(entry.walk, true));
    return entry;
}
