// From Rust: BANDS.

import package::common::scene::scene;
import package::gbuffer::dunes::landscape_at;

// The apron sinks as it goes out, and its shadow with it.
@vertex
fn apron_shadow(@builtin(vertex_index) vertex: u32, @builtin(instance_index) band: u32) -> @builtin(position) vec4f {
    let share = f32(band + (vertex & 1u)) / f32(BANDS);
    let point = landscape_at(vertex / 2u, share * scene.apron_width, 1.0).point;
    return scene.shadow_from_world * vec4f(point.x, point.y * (1.0 - share * share * share), point.z, 1.0);
}
