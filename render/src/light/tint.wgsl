// What see-through layers add to a ray and take from it, each in its own colour, from the front to the back.

import package::camera::camera;
import package::common::looks::{Look, unpack_color};
import package::common::maths::luminance;
import package::common::scene::{UP, scene};
import package::light::layers::{ClearLayer, layer_from};
import package::light::sunlight::{clear_sky, daylight, in_shadow_map, lit_share, reflectance};
import package::light::waves::wave_slope;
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

// Just within the end of a layer that is higher up.
fn upper_end(eye: EyeRay, layer: ClearLayer) -> vec3f {
    return camera.eye + eye.ray * select(layer.exit - 0.02, layer.entry + 0.02, eye.ray.y < 0.0);
}

// Whether the ray crosses a liquid's open surface, and not its side.
fn crosses_level(eye: EyeRay, liquid: ClearLayer) -> bool {
    return is_clear(row_of(code_at(vec3i(floor(upper_end(eye, liquid) + UP * 0.12))))) == 0u;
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

// The level of a liquid that is behind something else, whether it is seen from above or from below.
fn behind_level(seen: Tint, eye: EyeRay, liquid: ClearLayer) -> Tint {
    let ray = eye.ray;
    let ripples = wave_slope(upper_end(eye, liquid).xz, eye.span);
    let level = normalize(UP - vec3f(ripples.x, 0.0, ripples.y) * 2.0);
    let underside = murk(eye, liquid) * (1.9 + 16.0 * dot(ripples, vec2f(0.7)));
    let sheen = select(underside, clear_sky(reflect(ray, level)), ray.y < 0.0);
    return veiled(seen, sheen, f32(crosses_level(eye, liquid)) * (0.1 + 0.75 * reflectance(abs(dot(level, ray)))));
}

fn behind_liquid(seen: Tint, eye: EyeRay, liquid: ClearLayer) -> Tint {
    let bed_depth = depth_of_bed(eye, liquid);
    // A puddle counts as deeper than it is, or it would not show at all.
    let through = transmitted(liquid.look, liquid.length + bed_depth + 2.0 * min(liquid.length, 1.0));
    let light = murk(eye, liquid) * (1.0 - dot(through, vec3f(0.2, 0.4, 0.4)));
    return Tint(seen.light + seen.through * light, seen.through * through, seen.wet + liquid.length, liquid.exit, bed_depth);
}

// A pane counts as `cells` thick, since its true thickness along a ray would show every step.
fn behind_pane(seen: Tint, eye: EyeRay, pane: ClearLayer, normal: vec3f, cells: f32) -> Tint {
    let tint = unpack_color(pane.look.mean_color);
    let counted = min(pane.next.at - pane.entry, cells);
    let light = light_within(eye) * 0.5 + eye.sun * 0.35 * saturate(dot(normal, scene.key_direction));
    var behind = veiled(seen, tint.rgb * (light + pane.look.glow * 3.0), 1.0 - pow(1.0 - min(tint.a, 0.999), counted));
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
        seen = behind_liquid(seen, first, front);
    }
    var next = front.next;
    while next.at < end && luminance(seen.through) > OPAQUE {
        let layer = layer_from(next, end);
        var eye = first;
        eye.sun = daylight.key.rgb * lit_share(in_shadow_map(camera.eye + eye.ray * layer.entry, 2.0));
        if layer.look.is_loose == 0u {
            seen = behind_pane(seen, eye, layer, layer.normal, 2.5);
        } else {
            seen = behind_liquid(behind_level(seen, eye, layer), eye, layer);
        }
        next = layer.next;
    }
    return seen;
}
