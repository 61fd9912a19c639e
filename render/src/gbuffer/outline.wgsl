// The smooth outline of loose ground. It lies within the cells, so a ray finds it by passing the corners
// that stand out of it. The faces stay those of the cells.

import package::camera::is_shown;
import package::common::looks::{FINISH_BLADES, Look};
import package::common::scene::outline_smoothing;
import package::geometry::visibility::Hit;
import package::maps::coverage::sunk_by;
import package::maps::read::{ground_at, marks_at};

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
    return look.is_loose != 0u && look.finish != FINISH_BLADES && column > 0.0 && outline_smoothing(distance) > 0.5;
}

// Whether a ray that meets a loose face could fail to meet the outline just behind it.
fn may_pass_outline(hit: Hit, ray: vec3f, look: Look) -> bool {
    let ground = ground_at(hit.position.xz);
    let depth = outline_depth(ground.slope);
    let closing = max(dot(ground.slope, ray.xz) - ray.y, 0.05);
    let ahead = hit.position + ray * clamp((hit.position.y - ground.height + depth + 0.25) / closing, 0.0, 16.0);
    let may_miss = ahead.y > ground_at(ahead.xz).height - depth || !is_shown(vec3i(floor(ahead)));
    return is_outlined(look, column_height(hit.cell), hit.distance) && (may_miss || marks_at(hit.position.xz).z < 0.9);
}
