// What see-through layers add to a ray and take from it, each in its own colour, from the front to the back.

import package::camera::camera;
import package::common::looks::{Look, unpack_color};
import package::common::maths::{luminance, square};
import package::common::scene::{UP, scene};
import package::light::layers::{ClearLayer, layer_from};
import package::light::level::next_entry;
import package::light::sunlight::{clear_sky, daylight, in_shadow_map, lit_share, reflectance, surroundings};
import package::light::waves::wave_slope;
import package::maps::read_pools::{current_at, pool_at};
import zandbak_compute::faces::layer::is_clear;
import zandbak_compute::grid::cells::code_at;
import zandbak_compute::grid::row::row_of;

// Nothing shows behind layers that let less than this through.
const OPAQUE = 0.004;

// A pixel's ray, with what is known at the first surface that it meets.
struct EyeRay {
    ray: vec3f,
    // The distance to what is opaque.
    solid: f32,
    span: f32,
    is_smoothed: bool,
    waves: vec2f,
    sun: vec3f,
    ambient: vec3f,
}

// The layers so far.
struct Tint {
    light: vec3f,
    through: vec3f,
    // The cells of liquid, where the last ends, and how far light has come down through it to a bed.
    wet: f32,
    wet_exit: f32,
    bed_depth: f32,
}

// The share of each colour that is left after so many cells of a material.
fn transmitted(look: Look, cells: f32) -> vec3f {
    let color = unpack_color(look.mean_color);
    let hue = color.rgb / max(max(color.r, color.g), max(color.b, 0.05));
    return exp(log(1.0 - min(color.a, 0.999)) * cells * (1.12 - hue));
}

// Light spreads within a liquid, so some of the sun reaches its shadows too.
fn light_within(eye: EyeRay) -> vec3f {
    return mix(daylight.key.rgb, eye.sun, 0.7) * (0.2 + 0.6 * scene.key_direction.y) + eye.ambient;
}

fn ends_on_bed(eye: EyeRay, liquid: ClearLayer) -> bool { return eye.solid - liquid.exit < 1.5; }

fn depth_of_bed(eye: EyeRay, liquid: ClearLayer) -> f32 {
    return liquid.length * max(-eye.ray.y, 0.15) * f32(ends_on_bed(eye, liquid));
}

// Whether a rising ray leaves a liquid by its open surface, and not by its side.
fn leaves_by_level(eye: EyeRay, liquid: ClearLayer) -> bool {
    let over = camera.eye + eye.ray * (liquid.exit - 0.02) + UP * 0.12;
    return is_clear(row_of(code_at(vec3i(floor(over))))) == 0u;
}

// The colour of so much liquid that nothing shows through it.
fn murk(eye: EyeRay, liquid: ClearLayer) -> vec3f {
    let dimmed = mix(transmitted(liquid.look, depth_of_bed(eye, liquid) * 0.8), vec3f(1.0), 0.4);
    return unpack_color(liquid.look.mean_color).rgb * (light_within(eye) * 0.5 * dimmed + liquid.look.glow * 3.0);
}

// `light` takes the place of this share of whatever is further back.
fn veiled(seen: Tint, light: vec3f, share: f32) -> Tint {
    var behind = seen;
    behind.light += seen.through * light * share;
    behind.through *= 1.0 - share;
    return behind;
}

// The colour of a liquid that has air beaten into it.
fn foam_color(eye: EyeRay, look: Look) -> vec3f {
    let tint = unpack_color(look.mean_color);
    return light_within(eye) * mix(tint.rgb, vec3f(1.0), square(1.0 - tint.a)) + tint.rgb * look.glow * 3.0;
}

// The level of a liquid that is behind something else. The ray has come in by it, or may leave by it.
fn behind_level(seen: Tint, eye: EyeRay, liquid: ClearLayer, is_entered: bool) -> Tint {
    let ray = eye.ray;
    let point = camera.eye + ray * select(liquid.exit, liquid.entry, is_entered);
    let pool = pool_at(point.xz);
    let is_mapped = f32(abs(point.y - pool.height) < 3.0);
    let ripples = wave_slope(point.xz, eye.span);
    let slope = 2.0 * ripples + current_at(point.xz).slope * is_mapped;
    let level = normalize(vec3f(-slope.x, 1.0, -slope.y));
    let underside = murk(eye, liquid) * (1.9 + 16.0 * dot(ripples, vec2f(0.7)));
    let sheen = select(underside, clear_sky(reflect(ray, level)), is_entered);
    let is_crossed = f32(is_entered || (ray.y > 0.0 && leaves_by_level(eye, liquid)));
    let foamed = veiled(seen, foam_color(eye, liquid.look), is_crossed * is_mapped * 0.7 * square(saturate(pool.foam)));
    return veiled(foamed, sheen, is_crossed * (0.16 + 0.7 * reflectance(abs(dot(level, ray)))));
}

// A puddle or a pipeful counts as at least `least` cells deep, or it would not show at all.
fn behind_liquid(seen: Tint, eye: EyeRay, liquid: ClearLayer, least: f32) -> Tint {
    let bed_depth = depth_of_bed(eye, liquid);
    let through = transmitted(liquid.look, max(liquid.length + bed_depth + 2.0 * min(liquid.length, 1.0), least));
    let light = murk(eye, liquid) * (1.0 - dot(through, vec3f(0.2, 0.4, 0.4)));
    return Tint(seen.light + seen.through * light, seen.through * through, seen.wet + liquid.length, liquid.exit, bed_depth);
}

// A pane counts as `cells` thick, since its true thickness along a ray would show every step.
fn behind_pane(seen: Tint, eye: EyeRay, pane: ClearLayer, normal: vec3f, cells: f32) -> Tint {
    let tint = unpack_color(pane.look.mean_color);
    let counted = min(pane.next.at - pane.entry, cells);
    let light = light_within(eye) * 0.5 + eye.sun * 0.35 * saturate(dot(normal, scene.key_direction));
    var behind = veiled(seen, tint.rgb * (light + pane.look.glow * 3.0), 1.0 - pow(1.0 - min(tint.a, 0.999), counted));
    // Each side of it mirrors a little of the sky.
    let mirrored = mix(surroundings(reflect(eye.ray, normal)), daylight.horizon.rgb * tint.rgb, 0.6);
    behind = veiled(behind, mirrored, 0.085 + 0.5 * reflectance(abs(dot(normal, eye.ray))));
    behind.through *= transmitted(pane.look, counted);
    return behind;
}

// `front` and every layer behind it, up to `end`. `rounded` is the smooth normal of its face.
fn tint_of_layers(first: EyeRay, front: ClearLayer, rounded: vec3f, end: f32) -> Tint {
    var seen = Tint(vec3f(), vec3f(1.0), 0.0, 0.0, 0.0);
    // The rounded normal leaves the face's own at an edge, where a pane is thick.
    let cells = 2.5 / max(dot(rounded, -first.ray), 0.2) + 9.0 * (1.0 - dot(rounded, front.normal));
    if front.look.is_loose == 0u {
        seen = behind_pane(seen, first, front, rounded, cells);
    } else {
        seen = behind_liquid(seen, first, front, 9.0 * (1.0 - exp(-0.8 * front.length)));
    }
    var next = front.next;
    while next.at < end && luminance(seen.through) > OPAQUE {
        let entry = next_entry(next, end, first.is_smoothed);
        if entry.walk.at >= end { break; }
        let layer = layer_from(entry.walk, end);
        var eye = first;
        eye.sun = daylight.key.rgb * lit_share(in_shadow_map(camera.eye + eye.ray * layer.entry, 2.0));
        if layer.look.is_loose == 0u {
            seen = behind_pane(seen, eye, layer, layer.normal, 2.5);
        } else {
            seen = behind_liquid(behind_level(seen, eye, layer, entry.is_level), eye, layer, 17.0 * smoothstep(0.6, 2.2, layer.length));
        }
        next = layer.next;
    }
    return seen;
}
