// The light of everything that glows, for the passes that shade with it.

import package::common::maths::{luminance, square};
import package::common::scene::{FINE_DETAIL, scene};
import package::maps::probes::{
    IS_UNDIVIDED, Probe, corner_offset, is_unblocked, probe_counts, probe_index, probe_point
};
import package::maps::read::{distance_outside, ground_at};
import package::maps::volumes::{atlas_texel, volume_at};
import zandbak_compute::grid::addressing::grid;

var<storage, read> probes: array<Probe>;
var<storage, read> links: array<u32>;
var lamp_light: texture_2d<f32>;
var lamp_direction: texture_2d<f32>;

// Less light than this cannot be seen by night, or by day, so it need not be stopped.
const FAINT = vec2f(0.001, 0.03);

fn fading_outside(point: vec3f) -> f32 {
    return 1.0 / (1.0 + square(distance(point, clamp(point, vec3f(0.0), scene.stored_size)) / 18.0));
}

// The light in the air, from the probes around a point whether or not it can see them.
fn lamplight_in_air(point: vec3f) -> vec3f {
    let light = volume_at(lamp_light, scene.lamp_block, point);
    return light.rgb / max(light.a, 1e-3) * fading_outside(point);
}

// The light at a point just off a surface, from only those probes that it can see.
fn lamplight_at(point: vec3f) -> vec3f {
    var inside = clamp(point, vec3f(0.5), vec3f(grid.size) - 0.5);
    // The landscape may be lower than the world's edge.
    let over_edge = min(ground_at(inside.xz).height + 1.5, scene.stored_size.y - 0.5);
    inside.y = max(inside.y, over_edge * f32(distance_outside(point.xz) > 0.5));
    let place = clamp(inside / scene.lamp_block - 0.5, vec3f(0.0), vec3f(probe_counts() - 1));
    let first = vec3i(place);
    let filtered = volume_at(lamp_light, scene.lamp_block, inside);
    let brightness = luminance(filtered.rgb) / max(filtered.a, 1e-6);
    let faint = mix(FAINT.x, FAINT.y, smoothstep(0.0, 0.3, scene.sun_direction.y));
    var may_leak = brightness > faint && (links[probe_index(first)] & IS_UNDIVIDED) == 0u;
    let nearest = dot(vec3u(fract(place) + 0.5), vec3u(1u, 2u, 4u));
    var seen = vec4f();
    for (var turn = 0u; turn < 8u && may_leak; turn++) {
        let offset = corner_offset(turn ^ nearest);
        let block = min(first + offset, probe_counts() - 1);
        let light = textureLoad(lamp_light, atlas_texel(block, scene.lamp_block, textureDimensions(lamp_light)), 0);
        let shares = 1.01 - abs(place - vec3f(first + offset));
        let is_seen = is_unblocked(inside, probe_point(block, probes[probe_index(block)].state), light.a > 0.0);
        seen += light * shares.x * shares.y * shares.z * f32(is_seen);
        // A probe in view that has about as much light vouches for the rest, at the price of a seam.
        may_leak = !(is_seen && abs(luminance(light.rgb) - brightness) < select(0.3, 0.04, FINE_DETAIL) * brightness);
    }
    let light = select(filtered, seen, may_leak);
    return light.rgb / max(light.a, 1e-6) * fading_outside(point);
}

// Towards the light. It is shorter where that comes from all around.
fn toward_lamps(point: vec3f) -> vec3f { return volume_at(lamp_direction, scene.lamp_block, point).xyz; }
