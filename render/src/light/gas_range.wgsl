import package::camera::{clip_from_world, pixel_ray};
import package::common::maths::LARGEST_HALF;
import package::common::scene::through_box;
import package::common::shapes::{COLLAPSED, cube_corner};
import package::light::air_texels::{inverse_entry, pixel_of_texel};
import package::maps::read_gases::{BILLOW, gas_box};
import zandbak_compute::grid::addressing::grid;

struct Bounds {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) low: vec3f,
    @location(1) @interpolate(flat) high: vec3f,
}

@vertex
fn gas_hull(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Bounds {
    var box = gas_box(index);
    box.high.y += select(0.0, BILLOW, box.high.y == f32(grid.size.y));
    let clip = clip_from_world(mix(box.low, box.high, cube_corner(vertex)));
    return Bounds(select(COLLAPSED, clip, box.has_gas), box.low, box.high);
}

@fragment
fn bound_gas(bounds: Bounds) -> @location(0) vec4f {
    let ray = pixel_ray(vec2f(pixel_of_texel(vec2i(bounds.clip.xy))) + 0.5);
    let range = through_box(ray, bounds.low, bounds.high);
    return vec4f(inverse_entry(max(range.x, 0.25)), min(range.y, LARGEST_HALF), 0.0, 0.0) * f32(range.x < range.y);
}
