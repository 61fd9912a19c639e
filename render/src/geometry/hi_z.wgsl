import package::geometry::tiles::{TILE_GROUP, TILE_SIDE, tile_index, tiles_in_view};
import package::geometry::view::{ray_through, view};
import package::geometry::world_quad::{reach_to, unpack_quad};

var occluders: texture_2d<u32>;
var<storage, read_write> hi_z: array<f32>;

const OPEN = 1e30;

@compute @workgroup_size(TILE_GROUP, TILE_GROUP)
fn build_hi_z(@builtin(global_invocation_id) thread: vec3u) {
    if any(thread.xy >= tiles_in_view()) { return; }
    let last = vec2u(view.width, view.height) - 1u;
    var farthest = 0.0;
    for (var at = 0u; at < TILE_SIDE * TILE_SIDE && farthest < OPEN; at++) {
        let pixel = min(thread.xy * TILE_SIDE + vec2u(at % TILE_SIDE, at / TILE_SIDE), last);
        let texel = textureLoad(occluders, pixel, 0).xy;
        let reach = reach_to(unpack_quad(texel), view.origin, ray_through(vec2f(pixel) + 0.5).heading);
        farthest = max(farthest, select(OPEN, reach, texel.x != 0u && reach > 0.0));
    }
    hi_z[tile_index(thread.xy)] = farthest;
}
