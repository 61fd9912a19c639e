var solid: texture_2d<u32>;
var<storage, read_write> horizon: array<f32>;

const OPEN = 1e30;

@compute @workgroup_size(TILE_GROUP, TILE_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if any(thread.xy >= tiles_in_view()) { return; }
    let last = vec2u(lens.width, lens.height) - 1u;
    var farthest = 0.0;
    for (var at = 0u; at < TILE_SIDE * TILE_SIDE && farthest < OPEN; at++) {
        let pixel = min(thread.xy * TILE_SIDE + vec2u(at % TILE_SIDE, at / TILE_SIDE), last);
        let texel = textureLoad(solid, pixel, 0).xy;
        let reach = reach_to(unpack_patch(texel), lens.origin, ray_through(vec2f(pixel) + 0.5).heading);
        farthest = max(farthest, select(OPEN, reach, texel.x != 0u && reach > 0.0));
    }
    horizon[tile_index(thread.xy)] = farthest;
}
