// From Rust: whole_screen.

import package::camera::{camera, is_shown, pixel_ray};
import package::common::maths::square;
import package::common::noise::noise_2d;
import package::common::scene::{FINE_DETAIL, UP, scene};
import package::gbuffer::surface::{Surface, in_front_of, surface_at};
import package::light::sunlight::{
    by_daylight, daylight, glow_gain, hazed, highlight, reflectance, skylight, sunlit, surroundings, through_clear,
};
import package::maps::read::{coarse_matter, matter_at};
import package::maps::read_lamps::{lamplight_at, toward_lamps};
import package::maps::volumes::{COARSE_BLOCK, volume_at};

override HAS_LAMPS: bool;

// How much of the sky a surface sees in `a`, and in `rgb` the glow of what is right beside it.
// Each lookup is just far enough out that flat ground does not darken itself.
fn look_around(point: vec3f, normal: vec3f) -> vec4f {
    let beside = matter_at(point + normal * 5.0);
    var blocked = 1.5 * beside.a;
    let skyward = normalize(normal + UP * 0.6);
    if FINE_DETAIL { blocked += 1.3 * matter_at(point + skyward * 11.0).a; }
    let far = point + skyward * 22.0;
    blocked += 1.6 * volume_at(coarse_matter, COARSE_BLOCK, far).a * f32(is_shown(vec3i(floor(far))));
    return vec4f(beside.rgb, mix(0.12, 1.0, exp(-1.3 * blocked)));
}

// `beside` is the glow of what is within a few cells, which is finer than the probes are.
fn lamplight(point: vec3f, surface: Surface, beside: vec3f) -> vec3f {
    var share = 0.5;
    if FINE_DETAIL {
        let toward = toward_lamps(point + surface.normal * 2.0);
        // Light from all around has no direction, and falls on every side.
        share = max(dot(surface.normal, toward), 0.0) * 1.3 + 0.55 * (1.08 - length(toward)) + 0.6 * surface.thinness;
    }
    let flicker = 1.0 + 0.05 * sin(scene.time_secs * 11.0) + 0.04 * sin(scene.time_secs * 17.3);
    let arriving = lamplight_at(point);
    // It knows of no walls, so it counts only where the probes' light has got to.
    return arriving * share * flicker + min(beside * 1.5, arriving * 2.0);
}

// The shadows of clouds cross the far desert. They keep away from what the eye is working on.
fn between_clouds(point: vec3f, distance: f32) -> f32 {
    if !FINE_DETAIL { return 1.0; }
    let place = point.xz - scene.wind_heading * scene.time_secs * 20.0;
    let cover = noise_2d(place / 900.0).z + 0.4 * noise_2d(place / 310.0).z;
    let is_far = smoothstep(450.0, 900.0, distance) * f32(!is_shown(vec3i(floor(point))));
    return 1.0 - 0.62 * smoothstep(0.06, 0.26, cover) * is_far;
}

@fragment
fn light_solids(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let ray = pixel_ray(position.xy);
    let surface = surface_at(vec2i(position.xy));
    let point = camera.eye + ray * surface.distance;
    let normal = surface.normal;
    let around = look_around(point, normal);
    let open = around.a * surface.openness;

    let facing = saturate(dot(normal, scene.key_direction));
    // A rod may stand anywhere along the sun's ray, and not only at its end.
    let tinted = daylight.key.rgb * max(through_clear(point), vec3f(f32(surface.is_rod)));
    let sun = tinted * sunlit(point, normal, surface.relief) * between_clouds(point, surface.distance);
    var lamps = vec3f();
    if HAS_LAMPS { lamps = lamplight(in_front_of(surface, vec2i(position.xy), ray), surface, around.rgb) * glow_gain() * surface.openness; }
    // Light that has bounced about a crevice has taken on its colour.
    let sky = skylight(normal) * (open + (1.25 - open) * surface.albedo * 0.45);
    // A leaf or a sail glows with the sun behind it.
    let backlit = 0.08 + 0.3 * square(saturate(dot(ray, scene.key_direction)));
    let through = surface.thinness * sqrt(surface.albedo) * backlit * (1.0 - facing);
    let direct = sun * (facing * mix(surface.openness, 1.0, 0.6) + through);
    let diffuse = by_daylight(surface.albedo) * (direct + sky) + surface.albedo * lamps;

    let is_metal = f32(surface.gloss > 0.95);
    let sheen = highlight(normal, ray, max(square(1.0 - surface.gloss) * 0.75, 0.05)) * min(surface.gloss * 4.0, 1.0);
    let glitter = surface.glitter * 9.0 * saturate(facing * 8.0);
    let sparks = sun * (sheen * facing * mix(surface.albedo, vec3f(1.0), 0.4) * 1.5 + glitter);
    let mirrored = mix(vec3f(reflectance(dot(normal, -ray)) * square(surface.gloss)), surface.albedo * 1.4, is_metal);
    let reflected = surroundings(reflect(ray, normal)) * mirrored * open;

    let color = diffuse * (1.0 - 0.75 * is_metal) + sparks + reflected + surface.albedo * surface.glow;
    return vec4f(hazed(color, ray, surface.distance), 1.0);
}
