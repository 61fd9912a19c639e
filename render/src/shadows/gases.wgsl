// From Rust: placed_screen.

import package::camera::is_shown;
import package::common::maths::square;
import package::common::scene::{GAS_STEPS, scene};
import package::common::screen::ScreenPoint;
import package::common::shapes::{COLLAPSED, cube_corner};
import package::maps::read_gases::{gas_body, gas_box};
import package::maps::volumes::volume_at;

var gas_shadow_range: texture_2d<f32>;

// More gas than this lets no light through, and would only harden the shadow's edge.
const MOST_THICKNESS = 4.0;

@vertex
fn gas_hull(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> @builtin(position) vec4f {
    let box = gas_box(index);
    let corner = mix(box.low, box.high, cube_corner(vertex));
    return select(COLLAPSED, scene.shadow_from_world * vec4f(corner, 1.0), box.has_gas);
}

// Blending keeps the greatest of each: the least depth, counted back from 1, and the greatest.
@fragment
fn bound_gas_shadow(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(1.0 - position.z, position.z, 0.0, 0.0);
}

// The gas's thickness, and times that, so that it can be filtered, the depth and the length of an
// even slab that has the same middle and spread.
@fragment
fn march_gas_shadow(corner: ScreenPoint) -> @location(0) vec4f {
    let range = textureLoad(gas_shadow_range, vec2i(corner.clip.xy), 0).xy;
    let first = 1.0 - range.x;
    let span = max(range.y - first, 0.0);
    let start = (scene.world_from_shadow * vec4f((corner.place - 0.5) * vec2f(2.0, -2.0), first, 1.0)).xyz;
    let path = scene.world_from_shadow[2].xyz * span;
    let steps = min(i32(ceil(length(path) / scene.gas_block)), GAS_STEPS);
    var moments = vec3f();
    for (var step = 0; step < steps; step++) {
        let along = (f32(step) + 0.5) / f32(steps);
        let point = start + path * along;
        let body = volume_at(gas_body, scene.gas_block, point).a * f32(is_shown(vec3i(floor(point))));
        moments += body * length(path) / f32(steps) * vec3f(1.0, along, along * along);
    }
    let means = moments.yz / max(moments.x, 1e-6);
    let slab = sqrt(12.0 * max(means.y - square(means.x), 0.0));
    return vec4f(1.0, first + span * (means.x - slab / 2.0), span * slab, 0.0) * min(moments.x, MOST_THICKNESS);
}
