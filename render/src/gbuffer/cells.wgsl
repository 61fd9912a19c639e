// From Rust: whole_screen.

import package::camera::{camera, depth_along, pixel_ray};
import package::common::looks::{FINISH_BLADES, Look, looks};
import package::common::scene::{TRACES_LEAVES, through_world};
import package::common::walk::{Walk, cells_passed, empty_box_at, leave_box, point_of, walk_to_first};
import package::gbuffer::cell_surface::surface_of;
import package::gbuffer::finishes::crusted;
import package::gbuffer::leaves::{LEAVES_IN_CELL, Leaf, is_leafy, leaf_in, leaf_surface, thatch};
import package::gbuffer::outline::{column_height, is_outlined, may_pass_outline, passes_outline};
import package::gbuffer::surface::{PackedSurface, distance_at, pack_surface};
import package::geometry::visibility::{Hit, NOWHERE, hit_of_walk, solid_hit_at, walk_of_hit};
import package::maps::kinds::airborne_in;
import package::maps::read::{masks, massive_at, summary_at};
import package::maps::read_pools::current_at;
import zandbak_compute::faces::layer::is_opaque;
import zandbak_compute::grid::addressing::row_index;
import zandbak_compute::grid::cells::{code_at, load_row};
import zandbak_compute::grid::row::code_in;

// A ray that has passed this many cells settles for the next.
const MOST_PASSED = 160;

fn is_crusted(look: Look) -> bool { return look.is_loose != 0u && look.glow > 0.0; }

@fragment
fn draw_cells(@builtin(position) position: vec4f) -> PackedSurface {
    let ray = pixel_ray(position.xy);
    let hit = solid_hit_at(vec2i(position.xy), ray);
    let look = looks[code_at(hit.cell)];
    let is_blades = look.finish == FINISH_BLADES;
    let is_airborne = !is_blades && massive_at(hit.cell) == 0.0;
    if is_airborne || (TRACES_LEAVES && is_blades) || is_crusted(look) || may_pass_outline(hit, ray, look) { discard; }
    return pack_surface(surface_of(hit, ray));
}

// Walks on to the first opaque cell that is not airborne, which may be the one that it is in.
fn walk_to_opaque(first: Walk, end: f32) -> Walk {
    var walk = first;
    var stops = 0u;
    while stops == 0u && walk.at < end {
        let next = leave_box(walk, empty_box_at(walk.cell, summary_at(walk.cell).solid_beams));
        let row = load_row(row_index(walk.cell));
        stops = is_opaque(row) & ~airborne_in(row, masks[row_index(walk.cell)]) & cells_passed(walk, min(next.at, end));
        if stops == 0u { walk = next; }
    }
    if stops != 0u { walk = walk_to_first(walk, stops); }
    return walk;
}

// Where a ray ends, the leaf that it hit there, and whether it came straight from among leaves.
struct WalkEnd { hit: Hit, leaf: Leaf, is_under_leaves: bool }

fn walk_past(front: Hit, ray: vec3f) -> WalkEnd {
    let end = through_world(camera.eye, ray).y;
    var walk = walk_of_hit(front, ray);
    var leaf = Leaf();
    var left_leaves_at = -1.0;
    var passes = true;
    for (var passed = 0; passes; passed++) {
        walk = walk_to_opaque(walk, end);
        let next = leave_box(walk, vec3i(1));
        let row = load_row(row_index(walk.cell));
        let x = u32(walk.cell.x & 31);
        let has_leaves = TRACES_LEAVES && ((is_leafy(row) >> x) & 1u) != 0u;
        leaf = leaf_in(walk.cell, ray, vec2f(walk.at, next.at), select(0, LEAVES_IN_CELL, has_leaves));
        let column = column_height(walk.cell);
        let is_over = is_outlined(looks[code_in(row, x)], column, front.distance)
            && passes_outline(walk.cell, column, point_of(walk), point_of(next));
        passes = walk.at < end && passed < MOST_PASSED && select(is_over, leaf.nearest.w == NOWHERE, has_leaves);
        if passes {
            left_leaves_at = select(-1.0, next.at, has_leaves);
            walk = next;
        }
    }
    return WalkEnd(hit_of_walk(walk, walk.at < end), leaf, left_leaves_at == walk.at);
}

@fragment
fn draw_past_faces(@builtin(position) position: vec4f) -> PackedSurface {
    let ray = pixel_ray(position.xy);
    let end = walk_past(solid_hit_at(vec2i(position.xy), ray), ray);
    let hit = end.hit;
    if !hit.found { discard; }
    var surface = surface_of(hit, ray);
    let look = looks[code_at(hit.cell)];
    let point = camera.eye + ray * surface.distance;
    if is_crusted(look) { surface = crusted(surface, point, current_at(point.xz).velocity, look.glow); }
    if TRACES_LEAVES && end.is_under_leaves && hit.normal.y > 0.0 { surface = thatch(hit); }
    if TRACES_LEAVES && end.leaf.nearest.w < NOWHERE { surface = leaf_surface(end.leaf, hit.cell, ray); }
    return pack_surface(surface);
}

@fragment
fn set_depth(@builtin(position) position: vec4f) -> @builtin(frag_depth) f32 {
    let distance = distance_at(vec2i(position.xy));
    return select(saturate(depth_along(pixel_ray(position.xy), distance)), 0.0, distance == NOWHERE);
}
