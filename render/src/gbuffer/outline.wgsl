// The smooth outline of what is loose. It lies within the cells, so a ray finds it by passing the corners
// that stand out of it. The faces stay those of the cells.

import package::camera::is_shown;
import package::common::looks::{FINISH_BLADES, Look};
import package::common::scene::{FINE_DETAIL, outline_smoothing};
import package::geometry::visibility::Hit;
import package::maps::coverage::sunk_by;
import package::maps::read::{ground_at, marks_at, massive_at};

// How far under the smooth ground it lies, so that few steps dip beneath it.
fn outline_depth(slope: vec2f) -> f32 { return min(0.2 + 0.5 * (abs(slope.x) + abs(slope.y)), 0.9); }

// The height of the ground in a cell's column, or 0 if the cell is not part of that.
fn column_height(cell: vec3i) -> f32 {
    let height = ground_at(vec2f(cell.xz) + 0.5).height;
    return select(0.0, height, f32(cell.y) < height);
}

// How far a point is above the outline. At a cliff the map is a blend, which must not cut deep.
fn above_outline(point: vec3f, column: f32) -> f32 {
    let ground = ground_at(point.xz);
    let height = ground.height - outline_depth(ground.slope) - 0.7 * sunk_by(marks_at(point.xz).z);
    return point.y - max(height, column - 1.8);
}

fn is_outlined(look: Look, column: f32, distance: f32) -> bool {
    return look.is_loose != 0u && look.finish != FINISH_BLADES && (column > 0.0 || FINE_DETAIL) && outline_smoothing(distance) > 0.5;
}

// A loose cell that is off the ground, on a shelf or afloat, loses the edges between its bare sides.
// This is whether a ray passes what is left, between two points on those sides.
fn passes_bevels(cell: vec3i, entry: vec3f, exit: vec3f) -> bool {
    let step = vec2i(1, 0);
    let bare_high = 1.0 - vec3f(massive_at(cell + step.xyy), massive_at(cell + step.yxy), massive_at(cell + step.yyx));
    let bare_low = 1.0 - vec3f(massive_at(cell - step.xyy), 1.0, massive_at(cell - step.yyx));
    var deepest = 1.0;
    for (var along = 0.0; along <= 1.0; along += 0.25) {
        let within = mix(entry, exit, along) - vec3f(cell) - 0.5;
        let out = max(within * bare_high, -within * bare_low);
        deepest = min(deepest, 0.6 * (out.x + out.y + out.z) + 0.4 * length(out));
    }
    return deepest > 0.51;
}

// The same for any loose cell. `column` is its `column_height`.
fn passes_outline(cell: vec3i, column: f32, entry: vec3f, exit: vec3f) -> bool {
    if FINE_DETAIL && column == 0.0 { return passes_bevels(cell, entry, exit); }
    return min(above_outline(entry, column), above_outline(exit, column)) > 0.0;
}

// Whether a ray that meets a loose face could fail to meet the outline just behind it.
fn may_pass_outline(hit: Hit, ray: vec3f, look: Look) -> bool {
    let ground = ground_at(hit.position.xz);
    let depth = outline_depth(ground.slope);
    let closing = max(dot(ground.slope, ray.xz) - ray.y, 0.05);
    let ahead = hit.position + ray * clamp((hit.position.y - ground.height + depth + 0.25) / closing, 0.0, 16.0);
    let may_miss = ahead.y > ground_at(ahead.xz).height - depth || !is_shown(vec3i(floor(ahead)));
    let column = column_height(hit.cell);
    return is_outlined(look, column, hit.distance) && (may_miss || column == 0.0 || marks_at(hit.position.xz).z < 0.9);
}
