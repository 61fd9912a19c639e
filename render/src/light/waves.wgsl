// What a liquid's surface does to the light.

import package::common::maths::{resolved, square};
import package::common::noise::{flow_phases, noise_2d};
import package::common::scene::{FINE_DETAIL, scene};
import package::maps::read_pools::current_at;

fn wave_slope(place: vec2f, span: f32) -> vec2f {
    let time = scene.time_secs;
    let turn = mat2x2f(0.8, 0.6, -0.6, 0.8);
    var slope = noise_2d(place * vec2f(0.16, 0.11) + time * vec2f(0.35, 0.2)).xy * 0.035 * resolved(9.0, span);
    slope += turn * noise_2d(place * turn * vec2f(0.5, 0.3) - time * vec2f(0.6, 0.3)).xy * 0.035 * resolved(3.0, span);
    if FINE_DETAIL {
        slope += noise_2d(turn * place * 1.2 + time * vec2f(-0.5, 0.9)).xy * turn * 0.02 * resolved(1.2, span);
    }
    return slope;
}

// The net of light that waves focus on the bed.
fn caustics(place: vec2f, span: f32) -> f32 {
    let sway = noise_2d(place * 0.23 + scene.time_secs * 0.4);
    let net = noise_2d(mat2x2f(0.3, 0.22, -0.22, 0.3) * place + sway.xy * 0.3 - scene.time_secs * 0.3);
    return (square(square(1.0 - min(min(abs(net.z), abs(sway.z) + 0.04) * 4.0, 1.0))) - 0.3) * resolved(1.6, span);
}

// How much more light the simulated waves over a place focus on a bed so deep: a crest is a lens.
fn wave_focus(place: vec2f, depth: f32) -> f32 {
    let bend = current_at(place + vec2f(0.5)).slope - current_at(place - vec2f(0.5)).slope;
    return clamp(-(bend.x + bend.y) * min(depth, 10.0) * 1.2, -0.4, 1.2);
}

// What a current carries along: ripples, and a lace of foam that closes up as there is more of it.
struct Churn { slope: vec2f, foam: f32 }

const CHURN_SECS = 0.5;

fn churn_at(place: vec2f, velocity: vec2f, foam: f32, span: f32) -> Churn {
    let phases = flow_phases(scene.time_secs / CHURN_SECS);
    let carried = velocity * CHURN_SECS * 40.0 / (40.0 + length(velocity));
    let turn = mat2x2f(0.6, 0.45, -0.45, 0.6);
    let lumps = mix(noise_2d(turn * (place - carried * phases.x)), noise_2d(turn * (place - carried * phases.y) + 7.3), phases.z);
    let bubbles = noise_2d(place * 2.3 + lumps.xy + scene.time_secs).z * resolved(0.8, span);
    let lace = smoothstep(0.0, 0.9, foam * 1.4 - 2.6 * abs(lumps.z) + 0.8 * bubbles) * saturate(foam * 5.0);
    let roughness = min(0.004 * length(velocity), 0.08) + 0.25 * foam;
    return Churn(lumps.xy * turn * roughness * resolved(2.0, span), 0.9 * mix(square(saturate(foam)), lace, 0.7 * resolved(2.0, span)));
}
