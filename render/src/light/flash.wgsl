import package::camera::{camera, clip_from_world, pixel_ray};
import package::common::maths::square;
import package::common::shapes::{COLLAPSED, cube_corner};
import package::gbuffer::surface::{in_front_of, surface_at};
import package::light::sunlight::glow_gain;
import package::maps::read_blasts::{BlastHull, is_reached_by, shown_blasts};

// In ticks, and in radii.
const FLASH_LIFE = 20.0;
const FLASH_REACH = 6.0;

@vertex
fn flash_hull(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> BlastHull {
    let blast = shown_blasts[index];
    let corner = blast.origin + (cube_corner(vertex) * 2.0 - 1.0) * blast.radius * FLASH_REACH;
    return BlastHull(select(COLLAPSED, clip_from_world(corner), blast.age < FLASH_LIFE && blast.fire > 0.0), index);
}

@fragment
fn light_by_flash(hull: BlastHull) -> @location(0) vec4f {
    let blast = shown_blasts[hull.index];
    let surface = surface_at(vec2i(hull.clip.xy));
    let ray = pixel_ray(hull.clip.xy);
    let point = camera.eye + ray * min(surface.distance, 1e6);
    let apart = distance(point, blast.origin) / blast.radius;
    // It is a ball of light, which reaches some way round.
    let facing = saturate(dot(surface.normal, normalize(blast.origin - point)) * 0.75 + 0.25);
    let strength = blast.fire * square(1.0 - blast.age / FLASH_LIFE) * facing * saturate(1.0 - apart / FLASH_REACH);
    let is_seen = is_reached_by(blast, in_front_of(surface, vec2i(hull.clip.xy), ray), strength > 0.0);
    return vec4f(surface.albedo * vec3f(1.0, 0.62, 0.3) * 36.0 * glow_gain() * strength * f32(is_seen) / (0.6 + apart * apart), 0.0);
}
