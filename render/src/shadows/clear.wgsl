// From Rust: placed_screen, clear_chunks.

import package::common::looks::unpack_color;
import package::common::scene::{scene, through_world};
import package::common::screen::ScreenPoint;
import package::common::shapes::cube_corner;
import package::common::walk::{Walk, point_of, walk_from};
import package::light::layers::{layer_from, walk_to_border};
import package::light::sunlight::{in_shadow_map, lit_share};
import package::light::tint::transmitted;
import package::light::waves::caustics;
import package::maps::read::summaries;
import zandbak_compute::bits::{highest_bit, union_of};
import zandbak_compute::grid::addressing::{CHUNK_SIDE, chunk_at};
import zandbak_compute::grid::row::Row;

// The box around a chunk's beams that hold anything see-through.
@vertex
fn bound_clear_shadow(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> @builtin(position) vec4f {
    let chunk = clear_chunks.items[index];
    let beams = summaries[chunk].clear_beams;
    let bytes = (vec4u(beams.x | beams.y) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
    let lowest = select(firstTrailingBit(beams.x), 32u + firstTrailingBit(beams.y), beams.x == 0u) / 8u;
    let highest = select(32u + highest_bit(beams.y), highest_bit(beams.x), beams.y == 0u) / 8u;
    let low = vec3u(0u, lowest, firstTrailingBit(union_of(bytes)));
    let high = vec3u(7u, highest, highest_bit(union_of(bytes))) + 1u;
    let corner = vec3f(chunk_at(chunk) * CHUNK_SIDE) + 4.0 * mix(vec3f(low), vec3f(high), cube_corner(vertex));
    return vec4f((scene.shadow_from_world * vec4f(corner, 1.0)).xy, 0.5, 1.0);
}

fn is_sunlit_at(walk: Walk, at: f32) -> bool { return lit_share(in_shadow_map(walk.start + walk.heading * at, 0.0)) > 0.5; }

@fragment
fn walk_clear_shadow(corner: ScreenPoint) -> @location(0) vec4f {
    let start = (scene.world_from_shadow * vec4f((corner.place - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0)).xyz;
    let ray = -scene.key_direction;
    let range = through_world(start, ray);
    var walk = walk_to_border(walk_from(start, ray, range.x), Row(), false, range.y);
    var through = vec3f(1.0);
    while walk.at < range.y && is_sunlit_at(walk, walk.at - 0.5) {
        let layer = layer_from(walk, range.y);
        let opacity = unpack_color(layer.look.mean_color).a;
        let pane = pow(1.0 - min(opacity, 0.999), min(layer.length, 4.0)) * 0.74 * transmitted(layer.look, 2.0 * layer.length);
        let focus = 1.0 + 0.5 * caustics(point_of(walk).xz + point_of(walk).y * 0.4, scene.shadow_texel);
        let liquid = min(0.8 * transmitted(layer.look, layer.length + 4.0) * focus, vec3f(1.0));
        // A pool darkens its own bed as the eye looks through it.
        let is_on_bed = !is_sunlit_at(walk, layer.exit + 1.5) || start.y + ray.y * layer.exit < 0.5;
        through *= select(select(liquid, vec3f(1.0), is_on_bed), pane, layer.look.is_loose == 0u);
        walk = layer.next;
    }
    return vec4f(1.0 - through, 0.0);
}
