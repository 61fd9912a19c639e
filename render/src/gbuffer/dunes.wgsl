// The shape of the landscape around the world.

import package::camera::camera;
import package::common::maths::{falling_step, square};
import package::common::noise::noise_2d;
import package::common::scene::{FINE_DETAIL, LANDSCAPE_SEGMENTS, along_and_across_wind};
import package::maps::edge::{RIM_SAMPLES, rim, rim_place};
import package::maps::read::{Ground, distance_outside};
import zandbak_compute::grid::addressing::grid;

// One train of dunes with sinuous crests, from 0 to 1. The crests are rounded off over `blur` of
// a wavelength, or a coarse mesh would cut them into teeth.
fn dune_train(at: vec2f, blur: f32) -> f32 {
    let phase = at.x + 1.25 * noise_2d(at * vec2f(0.55, 0.8)).z + 0.07 * sin(at.y * 7.0 + at.x * 2.0);
    let along = fract(phase);
    let back = along / 0.7;
    let windward = min(back, 1.0) * min(back, 1.0) * (2.3 - 1.3 * min(back, 1.0)) + 0.7 * max(back - 1.0, 0.0);
    let lee = (1.0 - along) / 0.3 * min(0.4 + 2.0 * (1.0 - along), 1.0);
    let rounding = blur * 6.0 + 1e-4;
    let profile = min(windward, lee) - square(max(rounding - abs(windward - lee), 0.0)) / (4.0 * rounding);
    return profile * (0.62 + 0.38 * sin(at.y * 2.3 + floor(phase) * 2.4));
}

// The height of the dunes at a place this far outside the world. Great ones stand further off.
fn dunes_at(place: vec2f, outside: f32, spacing: f32) -> f32 {
    let at = along_and_across_wind(place);
    let is_meshed = falling_step(110.0, 30.0, spacing);
    var height = 29.0 * dune_train(at / 230.0, min(spacing / 90.0, 0.3)) * smoothstep(0.0, 170.0, outside) * is_meshed;
    if FINE_DETAIL {
        let turned = (at + at.yx * vec2f(0.35, -0.35)) / 980.0 + 5.3;
        height += 95.0 * dune_train(turned, min(spacing / 400.0, 0.3)) * smoothstep(250.0, 1700.0, outside);
    }
    return height;
}

// The landscape gives way to a slice, and to an eye that would be buried in it.
fn ceiling() -> f32 {
    let is_sliced = any(camera.shown_max - camera.shown_min != vec3i(grid.size));
    return select(camera.eye.y - 3.0 + max(1e4 - 1e3 * distance_outside(camera.eye.xz), 0.0), 0.0, is_sliced);
}

// The ground this far out from a point of the edge, before any dunes. The edge's own shape soon
// gives way to that of its neighbourhood, and that to the plain.
fn apron(along: f32, outward: vec2f, out: f32) -> Ground {
    let sample = along * f32(RIM_SAMPLES);
    let pair = (u32(sample) + vec2u(0u, 1u)) % RIM_SAMPLES;
    let edge = mix(rim.samples[pair.x], rim.samples[pair.y], fract(sample));
    let plain = max(rim.mean_height - 9.0, 0.0) * 0.6;
    let heights = vec2f(edge.z - edge.w, edge.w - plain);
    let reaches = vec2f(24.0 + abs(heights.x), 70.0 + 3.0 * edge.w);
    let left = exp(-(out / reaches) * (out / reaches));
    let fall = dot(heights, -2.0 * out / (reaches * reaches) * left);
    return Ground(plain + dot(heights, left), edge.xy * exp(-out / 18.0) + outward * fall);
}

// How far along the edge a spoke of the mesh is. With fewer spokes than the rim has samples, the
// mesh would cut through a crest and lay the world's side bare. So near the world each moves to
// the sharpest bend beside it, except at a corner.
fn spoke_along(spoke: u32, out: f32) -> f32 {
    let samples = i32(RIM_SAMPLES / LANDSCAPE_SEGMENTS);
    var sharpest = 1.0;
    var moved = 0.0;
    for (var offset = -samples / 2; offset < samples / 2; offset++) {
        let at = vec3u(i32(spoke) * samples + offset + vec3i(-1, 0, 1)) % RIM_SAMPLES;
        let bend = abs(rim.samples[at.x].z - 2.0 * rim.samples[at.y].z + rim.samples[at.z].z);
        moved = select(moved, f32(offset), bend > sharpest);
        sharpest = max(bend, sharpest);
    }
    let is_free = spoke % (LANDSCAPE_SEGMENTS / 4u) != 0u;
    return f32(spoke) / f32(LANDSCAPE_SEGMENTS) + moved * f32(is_free) * saturate(2.0 - out / 40.0) / f32(RIM_SAMPLES);
}

// The slope is that of the apron alone, which leads from the world's edge down to the dunes.
struct Land { point: vec3f, slope: vec2f }

// The landscape this far out along a spoke, on a mesh whose rings are `spacing` apart.
fn landscape_at(spoke: u32, out: f32, spacing: f32) -> Land {
    let along = spoke_along(spoke, out);
    let middle = vec2f(grid.size.xz) / 2.0;
    let edge = rim_place(along);
    let outward = normalize((edge - middle) / middle);
    let place = edge + outward * out;
    let base = apron(along, outward, out);
    let height = base.height + dunes_at(place, distance_outside(place), spacing);
    let limit = max(ceiling(), 0.0) + 0.15 * max(out - distance_outside(camera.eye.xz) - 60.0, 0.0);
    let kept = min(limit / max(height, 1e-3), 1.0);
    return Land(vec3f(place.x, height * kept, place.y), base.slope * kept);
}
