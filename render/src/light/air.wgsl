import package::camera::{camera, clip_from_world, pixel_ray};
import package::common::noise::dither;
import package::common::scene::{DUST_STEPS, FINE_DETAIL, scene};
import package::common::screen::screen_corner;
import package::common::shapes::{COLLAPSED, cube_corner};
import package::gbuffer::surface::{distance_at, in_front_of, surface_at};
import package::light::air_texels::{COARSENESS, inverse_entry, pixel_of_texel};
import package::light::cover::clear_distance_at;
import package::light::dust::march_dust;
import package::light::fireball::{bounds_of, march_fireball};
import package::light::gas::march_gas;
import package::maps::read::eye_is_under;
import package::maps::read_blasts::{BlastHull, shown_blasts};
import package::maps::read_gases::gassy_chunks;

var gas_range: texture_2d<f32>;
var air: texture_2d<f32>;

// Nothing is drawn while there is no gas, dust or blast.
@vertex
fn screen_if_airy(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let is_airy = gassy_chunks.count > 0u || (DUST_STEPS > 0 && scene.dustiness > 0.0) || shown_blasts[0].radius > 0.0;
    return select(COLLAPSED, screen_corner(vertex), is_airy);
}

@fragment
fn march_air(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    let pixel = pixel_of_texel(texel);
    let ray = pixel_ray(vec2f(pixel) + 0.5);
    let solid = distance_at(pixel);
    let bounds = textureLoad(gas_range, texel, 0).xy;
    let gas = march_gas(ray, vec2f(inverse_entry(max(bounds.x, 1e-6)), min(bounds.y, solid)), dither(texel));
    let clear = clear_distance_at(pixel);
    let dust = march_dust(ray, min(min(solid, clear), 1e4) * f32(!eye_is_under()), dither(texel));
    return vec4f(gas.rgb + dust.rgb * gas.a, gas.a * dust.a);
}

@vertex
fn fireball_hull(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> BlastHull {
    let bounds = bounds_of(shown_blasts[index]);
    return BlastHull(clip_from_world(mix(bounds[0], bounds[1], cube_corner(vertex))), index);
}

@fragment
fn march_fireballs(hull: BlastHull) -> @location(0) vec4f {
    let texel = vec2i(hull.clip.xy);
    let pixel = pixel_of_texel(texel);
    let ray = pixel_ray(vec2f(pixel) + 0.5);
    var surface = surface_at(pixel);
    surface.distance = min(surface.distance, 1e6);
    return march_fireball(shown_blasts[hull.index], ray, distance(in_front_of(surface, pixel, ray), camera.eye), texel);
}

// Blurs the dither away, from those texels only that end at about this pixel's depth.
@fragment
fn blend_air(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let own = 1.0 / distance_at(vec2i(position.xy));
    let last = vec2i(textureDimensions(air)) - 1;
    let place = (position.xy - 0.5) / f32(COARSENESS);
    let side = select(2, 4, FINE_DETAIL);
    var sum = vec4f();
    var weights = 0.0;
    for (var tap = 0; tap < side * side; tap++) {
        let texel = vec2i(place) + vec2i(tap % side, tap / side) - (side / 2 - 1);
        let inside = clamp(texel, vec2i(0), last);
        let tent = saturate(f32(side / 2) - abs(vec2f(texel) - place)) + 0.01;
        let other = 1.0 / distance_at(pixel_of_texel(inside));
        let weight = tent.x * tent.y / (0.03 + abs(other - own) / max(max(own, other), 1e-5));
        sum += textureLoad(air, inside, 0) * weight;
        weights += weight;
    }
    return sum / weights;
}
