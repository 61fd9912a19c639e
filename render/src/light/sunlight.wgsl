// The light of the sun or moon and of the sky, wherever it falls.

import package::camera::camera;
import package::common::maths::{luminance, square};
import package::common::scene::{FINE_DETAIL, SHADOW_TAPS, linear_sampler, scene};
import package::light::daylight::Daylight;
import zandbak_compute::grid::addressing::grid;

var<uniform> daylight: Daylight;
var shadow_map: texture_depth_2d;
var shadow_sampler: sampler_comparison;
var clear_shadow: texture_2d<f32>;
var gas_shadow: texture_2d<f32>;

fn night() -> f32 { return daylight.key.w; }

// The dimmer the sky, the less colour the eye finds in what it lights.
fn by_daylight(albedo: vec3f) -> vec3f { return mix(albedo, vec3f(luminance(albedo)), 0.62 * night()); }

// What glows looks brighter to an eye that is used to the dark.
fn glow_gain() -> f32 { return mix(0.8, 0.25, smoothstep(-0.1, 0.35, scene.sun_direction.y)); }

// A point's place in the shadow map, as if it were `margin` cells nearer the light.
fn in_shadow_map(point: vec3f, margin: f32) -> vec3f {
    let clip = (scene.shadow_from_world * vec4f(point + scene.key_direction * margin, 1.0)).xyz;
    return vec3f(clip.xy * vec2f(0.5, -0.5) + 0.5, min(clip.z, 0.99999));
}

fn lit_share(place: vec3f) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_sampler, place.xy, place.z);
}

// The share of the sun that gets through the gases to a place in the shadow map.
fn through_gases(place: vec3f) -> f32 {
    if !FINE_DETAIL { return 1.0; }
    let slab = textureSampleLevel(gas_shadow, linear_sampler, place.xy, 0.0);
    let passed = saturate((place.z * slab.x - slab.y) / max(slab.z, 1e-6));
    // Much of what a gas scatters still goes on towards the ground.
    return mix(0.12, 1.0, exp(-slab.x * passed));
}

// The share of each colour that gets through what is see-through, to an opaque surface.
fn through_clear(point: vec3f) -> vec3f {
    return 1.0 - textureSampleLevel(clear_shadow, linear_sampler, in_shadow_map(point, 0.0).xy, 0.0).rgb;
}

// How much of the sun a surface sees. What stands within `relief` of it casts no shadow.
fn sunlit(point: vec3f, normal: vec3f, relief: f32) -> f32 {
    let blur = select(0.0, max(0.3, scene.shadow_texel), SHADOW_TAPS > 1);
    let facing = max(dot(normal, scene.key_direction), 0.06);
    let slack = blur + scene.shadow_texel;
    let lift = slack * (1.0 - saturate(relief));
    let place = in_shadow_map(point + normal * lift, 0.1 + (relief + (slack - lift) * 0.8) / facing);
    var lit = 0.0;
    var arm = scene.shadow_per_cell * blur;
    var turn = vec2f(0.8, 0.6);
    for (var tap = 0; tap < SHADOW_TAPS; tap++) {
        lit += lit_share(place + vec3f(arm * turn * sqrt((f32(tap) + 0.5) / f32(SHADOW_TAPS)), 0.0));
        // The golden angle.
        turn = mat2x2f(-0.7374, 0.6755, -0.6755, -0.7374) * turn;
    }
    return lit / f32(SHADOW_TAPS) * through_gases(place);
}

// The sky without its sun, clouds or stars.
fn clear_sky(ray: vec3f) -> vec3f {
    let height = max(ray.y, 0.0);
    let sunward = dot(ray, scene.sun_direction) * 0.5 + 0.5;
    let low = 1.0 / square(1.0 + 6.5 * height);
    let wide = square(square(sunward));
    let halo = 0.012 / (1.012 - sunward);
    let base = mix(daylight.zenith.rgb, daylight.horizon.rgb, low);
    return base + daylight.glow.rgb * (wide * (0.015 + 0.9 * low) + halo * (0.25 + 0.9 * low));
}

// The light from the whole sky and the sand on a surface that faces this way.
fn skylight(normal: vec3f) -> vec3f {
    let sunward = saturate(dot(normal, scene.sun_direction) * 0.5 + 0.5);
    let low_sky = daylight.horizon.rgb * 0.17 * (1.0 - square(normal.y));
    let sky = daylight.fill.rgb + low_sky + daylight.glow.rgb * 0.16 * sunward * sunward;
    return mix(daylight.bounce.rgb, sky, 0.52 + 0.4 * normal.y);
}

// What a mirror shows: the sky, and the desert under it.
fn surroundings(ray: vec3f) -> vec3f {
    return mix(daylight.bounce.rgb, clear_sky(ray), smoothstep(-0.06, 0.02, ray.y));
}

// A colour as it looks through this much air. That between the eye and the world hardly counts.
fn hazed(color: vec3f, ray: vec3f, distance: f32) -> vec3f {
    let to_world = length(camera.eye - clamp(camera.eye, vec3f(0.0), vec3f(grid.size)));
    let depth = max(distance - 0.9 * to_world, 0.0) / (scene.haze_distance + 6.0 * max(camera.eye.y - 100.0, 0.0));
    return mix(clear_sky(vec3f(ray.x, max(ray.y, 0.0), ray.z)), color, exp(-depth * depth / (depth + 0.35)));
}

// The sun's highlight on a surface of this roughness.
fn highlight(normal: vec3f, ray: vec3f, roughness: f32) -> f32 {
    let half = normalize(scene.key_direction - ray);
    let spread = square(roughness);
    let lobe = spread / square(square(saturate(dot(normal, half))) * (spread - 1.0) + 1.0);
    let grazing = saturate(dot(half, -ray));
    return lobe * reflectance(grazing) * 0.25 / max(square(grazing), 0.12);
}

// The share of light that a smooth surface reflects, by the cosine at which it is seen.
fn reflectance(cosine: f32) -> f32 {
    let away = 1.0 - saturate(cosine);
    return 0.03 + 0.97 * away * square(square(away));
}

// How much more light than average a haze scatters towards the eye.
fn forward_scatter(ray: vec3f) -> f32 { return 0.55 + 0.24 / (1.13 - dot(ray, scene.key_direction)); }
