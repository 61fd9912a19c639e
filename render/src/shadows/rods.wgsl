import package::common::rod::{around, rods};
import package::common::scene::scene;

@vertex
fn rod_shadow(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> @builtin(position) vec4f {
    let rod = rods[index];
    let corner = vec3f(0.5, f32(vertex & 1u), f32(vertex >> 1u));
    let point = around(rod, max(rod.radius, 0.4 * scene.shadow_texel), scene.key_direction, corner);
    return scene.shadow_from_world * vec4f(point, 1.0);
}
