// From Rust: Seen.

import zandbak_render::camera::{camera, pixel_ray};
import zandbak_render::geometry::visibility::{Hit, clear_hit_at, solid_hit_at};

var<storage, read_write> seen: array<Seen>;

fn seen_of(hit: Hit) -> Seen {
    return Seen(vec4i(hit.cell, i32(hit.side)), u32(hit.found), hit.distance, hit.level, hit.quad);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
    if pixel.x >= camera.width || pixel.y >= camera.height { return; }
    let ray = pixel_ray(vec2f(pixel.xy) + 0.5);
    let opaque = solid_hit_at(vec2i(pixel.xy), ray);
    let at = 2u * (pixel.y * camera.width + pixel.x);
    seen[at] = seen_of(opaque);
    seen[at + 1u] = seen_of(clear_hit_at(vec2i(pixel.xy), ray, opaque.distance));
}
