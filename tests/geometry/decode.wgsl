var<uniform> camera: CameraUniform;
var solid: texture_2d<u32>;
var clear: texture_2d<u32>;
var<storage, read_write> seen: array<Seen>;

fn seen_of(surface: Surface) -> Seen {
    return Seen(vec4i(surface.cell, i32(surface.side)), u32(surface.found), surface.distance, surface.level, surface.quad);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
    if pixel.x >= camera.width || pixel.y >= camera.height { return; }
    let ray = pixel_ray(vec2f(pixel.xy) + 0.5);
    let opaque = surface_of(textureLoad(solid, pixel.xy, 0).xy, ray);
    let at = 2u * (pixel.y * camera.width + pixel.x);
    seen[at] = seen_of(opaque);
    seen[at + 1u] = seen_of(clear_surface_of(textureLoad(clear, pixel.xy, 0).xy, ray, opaque.distance));
}
