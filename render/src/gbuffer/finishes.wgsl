// Stone, wood, grass and whatever glows. They share two lookups of noise, which each finish
// stretches in its own way: a CPU would pay for every finish's lookups on every pixel.

import package::common::looks::{FINISH_BLADES, FINISH_WOOD};
import package::common::maths::{falling_step, resolved, square};
import package::common::noise::{facet_at, flow_phases, noise_2d, noise_3d, random_at};
import package::common::scene::{UP, pixel_span, scene};
import package::gbuffer::surface::{MOST_GLOW, Surface};

// A face of a cell, with unit vectors along it. On a side, `v` is up.
struct Face { point: vec3f, normal: vec3f, u: vec3f, v: vec3f, span: f32 }

const PLANK_WIDTH = 4.0;
// A plate of crust lasts this long.
const CRUST_SECS = 1.6;

struct Pattern { broad: vec4f, fine: vec4f }

// `along` is the direction of a wood's grain.
fn pattern_of(finish: u32, face: Face, along: vec3f) -> Pattern {
    var broad = vec3f(0.17, 0.3, 0.17);
    var fine = vec3f(1.1);
    if finish == FINISH_WOOD {
        broad = mix(vec3f(0.42), vec3f(0.05), along);
        fine = mix(vec3f(4.5), vec3f(0.22), along);
    }
    if finish == FINISH_BLADES {
        broad = vec3f(0.11);
        fine = vec3f(3.3, 0.35, 3.3);
    }
    // The shear hides the lattice.
    let point = face.point + 0.37;
    let is_aligned = finish == FINISH_WOOD || finish == FINISH_BLADES;
    let sheared = point + (point.yzx * 0.31 - point.zxy * 0.19) * f32(!is_aligned);
    let coarse = noise_3d(sheared * broad);
    let detail = noise_3d(sheared * fine + coarse.xyz * 0.35);
    return Pattern(coarse, detail * resolved(1.3 / max(fine.x, fine.z), face.span));
}

fn bumped(normal: vec3f, gradient: vec3f) -> vec3f {
    return normalize(normal - gradient + normal * dot(gradient, normal));
}

// Chiselled planes with cracks between some of them, in beds of slightly different colours. Char
// is crazed into smaller ones, which have a sheen.
fn fractured(plain: Surface, face: Face, pattern: Pattern, is_char: bool) -> Surface {
    var surface = plain;
    let near = resolved(2.0, face.span);
    let wander = pattern.broad.xy * 0.5 + pattern.fine.xy * 0.12;
    let flat = vec2f(dot(face.point, face.u), dot(face.point, face.v)) + wander;
    let plane = facet_at(flat * vec2f(0.17, select(0.34, 0.2, face.v.y == 0.0)) * select(1.0, 3.2, is_char), 0);
    let width = select(0.028 * saturate(0.55 + 2.0 * pattern.broad.w), 0.07, is_char);
    let coverage = min(width * 7.0 / face.span, 1.0) * near;
    let crack = saturate((width - plane.margin) / (0.25 * face.span + 0.01) + 0.5) * coverage;
    let bed = sin(face.point.y * 0.55 + pattern.broad.w * 1.5) * sin(face.point.y * 0.21) * resolved(5.0, face.span);
    let speck = (random_at(vec3i(floor(face.point * 9.0 + 0.5))).x - 0.5) * resolved(0.2, face.span);
    let mottle = 0.2 * (pattern.broad.w + pattern.fine.w) + 0.3 * speck;
    surface.albedo *= 1.0 + mottle + 0.24 * (plane.random.w - 0.5) * near;
    surface.albedo *= (1.0 + vec3f(0.12, 0.08, 0.03) * bed) * (1.0 - 0.6 * crack);
    let tilt = (plane.random.xyz - 0.5) * 0.42 * near * saturate(plane.margin * 14.0);
    surface.normal = bumped(surface.normal, tilt + pattern.broad.xyz * 0.06 * near + pattern.fine.xyz * 0.15);
    surface.gloss = select(0.12, 0.5 * (1.0 - crack), is_char);
    return surface;
}

fn wood(plain: Surface, face: Face, pattern: Pattern, grain: vec4f) -> Surface {
    var surface = plain;
    let along = grain.xyz;
    let across = dot(face.point, (face.u + face.v) * (1.0 - along));
    let plank = random_at(vec3i(i32(floor(across / PLANK_WIDTH)), 0, 0)).xy * grain.w;
    let to_seam = (0.5 - abs(fract(across / PLANK_WIDTH) - 0.5)) * PLANK_WIDTH;
    let seam = saturate((0.07 - to_seam) / face.span + 0.5) * min(0.35 / face.span, 1.0) * grain.w;
    surface.albedo *= (1.0 + 0.45 * (plank.x - 0.5 * grain.w) * resolved(PLANK_WIDTH, face.span)) * (1.0 - 0.7 * seam);
    let ring = fract(across * 1.1 + plank.y + pattern.broad.w * 4.5 + pattern.fine.w * 0.3);
    let late = (ring * ring * falling_step(1.0, 0.85, ring) - 0.27) * resolved(0.7, face.span);
    surface.albedo *= (1.0 + 0.35 * pattern.broad.w + 0.4 * pattern.fine.w) * (1.0 - vec3f(0.55, 0.66, 0.72) * late);
    surface.normal = bumped(surface.normal, pattern.fine.xyz * (1.0 - along) * 0.12);
    surface.gloss = 0.3;
    return surface;
}

// Grass as a pattern of upright streaks, where its leaves are not traced.
fn sward(plain: Surface, pattern: Pattern) -> Surface {
    var surface = plain;
    surface.albedo *= (0.72 + 1.0 * pattern.fine.w) * (1.0 + vec3f(0.9, 0.45, 0.1) * pattern.broad.w);
    surface.normal = normalize(surface.normal * 0.6 + UP);
    surface.relief = 0.6;
    surface.thinness = 0.8;
    return surface;
}

// The colours of the beds that a cut through grains lays bare.
fn beds(face: Face, pattern: Pattern) -> vec3f {
    let height = face.point.y + pattern.broad.w * 1.2 + 2.5 * sin((face.point.x + face.point.z) * 0.035);
    let bed = sin(height * 0.9) * sin(height * 0.37) * resolved(4.0, face.span) + 0.5 * sin(height * 0.23);
    return vec3f(0.74, 0.68, 0.62) + vec3f(0.1, 0.12, 0.13) * bed;
}

// Water darkens a colour, deepens it, and shines.
fn wetted(dry: Surface, wetness: f32) -> Surface {
    var surface = dry;
    surface.albedo *= mix(vec3f(1.0), 0.56 + 0.16 * dry.albedo, wetness);
    surface.gloss = max(dry.gloss, 0.62 * wetness);
    surface.glitter *= 1.0 - wetness;
    return surface;
}

// Cooled plates and the glowing cracks between them, as their shade and the heat, from 0 to 1.
fn plates_at(place: vec2f, opening: f32, span: f32) -> vec2f {
    let warp = noise_2d(place * 0.17);
    let rough = noise_2d(mat2x2f(0.9, 0.7, -0.7, 0.9) * place + warp.xy) * resolved(1.0, span);
    let plate = facet_at(place * 0.27 + warp.xy * 0.25 + rough.xy * 0.035, 0);
    let width = opening * square(1.1 + 1.5 * warp.z + 0.5 * rough.z);
    let crack = 1.0 / (1.0 + square(plate.margin / width));
    return vec2f(plate.random.x * 0.5 + rough.z + 0.5, mix(min(3.5 * width, 0.8), crack, resolved(2.0, span)));
}

// A glowing liquid's crust, which travels with it and breaks up where it is fast or steep.
fn crusted(cold: Surface, point: vec3f, velocity: vec2f, glow: f32) -> Surface {
    let phases = flow_phases(scene.time_secs / CRUST_SECS);
    let speed = length(velocity);
    let carried = velocity * CRUST_SECS * 16.0 / (16.0 + speed);
    let opening = 0.05 + 0.12 * speed / (speed + 6.0) + 0.1 * falling_step(0.8, 0.2, cold.normal.y);
    let place = select(point.xz, vec2f(point.x + point.z, point.y), cold.normal.y < 0.35);
    let span = pixel_span(cold.distance);
    let first = plates_at(place - carried * phases.x, opening, span);
    let plates = mix(first, plates_at(place - carried * phases.y, opening, span), smoothstep(0.3, 0.7, phases.z));
    return with_heat(cold, 0.012 * plates.x * plates.x + 0.95 * plates.y * plates.y, glow);
}

fn with_heat(cold: Surface, heat: f32, glow: f32) -> Surface {
    var surface = cold;
    let hot = cold.albedo * mix(vec3f(0.16, 0.08, 0.2), vec3f(0.2, 0.26, 0.3), heat);
    surface.albedo = mix(vec3f(0.045, 0.032, 0.028), hot, saturate(heat * 14.0));
    surface.glow = min(glow * 16.0 * heat, MOST_GLOW);
    return surface;
}

// Embers: dark, with veins that pulse.
fn glowing(cold: Surface, pattern: Pattern, glow: f32) -> Surface {
    let pulse = 0.04 * sin(scene.time_secs * 1.7 + pattern.broad.x * 5.0);
    let vein = 1.0 - smoothstep(0.0, 0.3, abs(pattern.broad.w + 0.4 * pattern.fine.w + pulse));
    return with_heat(cold, 0.08 + 0.92 * vein * vein, glow);
}

// Whatever is hot: dull red from 500 °C, then orange, and nearly white by 2,000 °C. It is mottled, which
// hides that 2x2x2 cells share a temperature.
fn incandescent(cold: Surface, pattern: Pattern, celsius: f32) -> Surface {
    let mottle = 1.0 + 0.5 * (pattern.broad.w + 0.5 * pattern.fine.w);
    let heat = clamp((celsius - 480.0) / 720.0 * mottle, 0.0, 2.2);
    let color = vec3f(1.0, min(0.03 + 0.17 * heat * heat, 0.8), 0.002 + 0.035 * heat * heat * heat);
    var surface = cold;
    surface.albedo = mix(cold.albedo, 0.12 * color, saturate(1.4 * heat));
    surface.glow = min(12.0 * heat * heat, MOST_GLOW);
    return surface;
}
