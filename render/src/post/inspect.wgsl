// From Rust: whole_screen, VIEW_AWAKE, VIEW_REMESHED, VIEW_HEAT, VIEW_LOD, VIEW_QUADS, VIEW_NORMALS.

import package::camera::camera;
import package::common::scene::{pixel_span, scene};
import package::common::temperature::temperature_of_cell;
import package::gbuffer::surface::surface_at;
import package::geometry::visibility::NOWHERE;
import package::post::nearest::{depth_at, nearest_hit};
import zandbak_compute::grid::addressing::{CHUNK_SIDE, chunk_index, chunk_of, grid};
import zandbak_compute::grid::dirty::{DIRTY_STEP, dirty};

var<storage, read> mesh_ages: array<u32>;

// The stops are far apart where it is hot, so that both a thaw and a furnace can be read.
fn color_of_heat(celsius: f32) -> vec3f {
    var color = mix(vec3f(0.05, 0.1, 0.75), vec3f(0.3, 0.75, 1.0), smoothstep(-100.0, -15.0, celsius));
    color = mix(color, vec3f(0.3, 0.32, 0.36), saturate(1.0 + celsius / 15.0));
    color = mix(color, vec3f(0.15, 0.7, 0.3), saturate(celsius / 30.0));
    color = mix(color, vec3f(1.0, 0.9, 0.15), saturate((celsius - 30.0) / 70.0));
    color = mix(color, vec3f(0.95, 0.1, 0.05), saturate((celsius - 100.0) / 400.0));
    return mix(color, vec3f(1.0, 0.9, 0.95), saturate((celsius - 500.0) / 900.0));
}

@fragment
fn show_debug_view(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let hit = nearest_hit(position.xy);
    let chunk = chunk_index(chunk_of(hit.cell)) * u32(hit.found);
    let in_chunk = hit.position - vec3f(chunk_of(hit.cell) * CHUNK_SIDE);
    let from_border = min(in_chunk, f32(CHUNK_SIDE) - in_chunk) + abs(hit.normal) * NOWHERE;
    let border = f32(min(min(from_border.x, from_border.y), from_border.z) < pixel_span(hit.distance));
    let lit = 0.75 + 0.25 * dot(hit.normal, vec3f(0.5, 0.8, 0.3));
    let shade = lit * (1.0 - 0.6 * border);
    let calm = vec3f(0.35, 0.42, 0.5);
    let is_awake = (atomicLoad(&dirty[chunk]) & DIRTY_STEP) != 0u;
    var color = vec3f();
    switch scene.debug_view {
        case VIEW_AWAKE: { color = select(calm, vec3f(1.0, 0.15, 0.1), is_awake); }
        case VIEW_REMESHED: { color = select(calm, vec3f(1.0, 0.85, 0.1), mesh_ages[chunk] == 0u); }
        case VIEW_HEAT: { return vec4f(color_of_heat(f32(temperature_of_cell(hit.cell))) * lit, 1.0) * f32(hit.found); }
        case VIEW_LOD: { color = select(vec3f(0.2, 0.8, 0.3), vec3f(0.95, 0.45, 0.1), hit.level > 0u); }
        case VIEW_QUADS: { color = 0.2 + 0.8 * unpack4x8unorm(hit.quad).rgb; }
        case VIEW_NORMALS: {
            let surface = surface_at(vec2i(position.xy));
            return vec4f((surface.normal * 0.5 + 0.5) * f32(surface.distance < NOWHERE), 1.0);
        }
        default: {
            let farthest = distance(camera.eye, vec3f(grid.size) / 2.0) + length(vec3f(grid.size)) / 2.0;
            return vec4f(vec3f(saturate(1.0 - depth_at(position.xy) / farthest)), 1.0);
        }
    }
    return vec4f(color * shade, 0.85 * f32(hit.found));
}
