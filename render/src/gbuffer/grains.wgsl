// Sand and snow: ripples, grain and glitter, each of which fades before it can alias.

import package::common::maths::{resolved, square};
import package::common::noise::{facet_at, noise_2d};
import package::common::scene::{FINE_DETAIL, along_and_across_wind, pixel_span, scene};
import package::gbuffer::surface::Surface;

// The height of a ripple, which has a long back and a steep face, in `x`, and its slope in `y`.
fn ripple_profile(phase: f32) -> vec2f {
    let along = fract(phase);
    let skewed = along * (0.55 + 0.45 * along * along);
    let arch = 4.0 * skewed * (1.0 - skewed);
    return vec2f(arch * arch, 2.0 * arch * (1.0 - 2.0 * skewed) * (0.55 + 1.35 * along * along));
}

// Ripples across the wind: their slope in `xy`, and their height from -0.5 to 0.5 in `z`.
fn ripples(place: vec2f, wavelength: f32, footprint: f32) -> vec3f {
    let wind = scene.wind_heading;
    let at = along_and_across_wind(place) / wavelength;
    let sweep = noise_2d(at * vec2f(0.085, 0.11));
    let wiggle = noise_2d(at * vec2f(0.31, 0.33) + sweep.xy * 0.6);
    let phase = at.x + 3.4 * sweep.z + 0.8 * wiggle.z;
    // Two trains that take turns make the crests fork and end.
    let second = smoothstep(-0.16, 0.16, noise_2d(at * vec2f(0.22, 0.13) + 31.0).z);
    let profile = mix(ripple_profile(phase), ripple_profile(phase * 0.83 + 0.3), second);
    let across = vec2f(1.0, 0.0) + sweep.xy * vec2f(0.29, 0.37) + wiggle.xy * vec2f(0.27, 0.22);
    let heading = across.x * wind + across.y * vec2f(-wind.y, wind.x);
    return vec3f(heading * profile.y, profile.x - 0.5) * resolved(wavelength * 0.6, footprint);
}

// `exposure` is how much of the wind reaches the surface, from 0 to 1.
fn grains(smooth_surface: Surface, point: vec3f, ray: vec3f, exposure: f32) -> Surface {
    var surface = smooth_surface;
    let normal = surface.normal;
    let span = pixel_span(surface.distance);
    let facing = max(abs(dot(normal, ray)), 0.04);
    let wind = vec3f(scene.wind_heading.x, 0.0, scene.wind_heading.y);
    let along_wind = span * (1.0 + abs(dot(ray, wind)) * (1.0 / facing - 1.0));

    // Sand that slides keeps no ripples.
    let drifts = noise_2d(point.xz * 0.021);
    let rippled = exposure * smoothstep(0.78, 0.93, normal.y) * saturate(0.6 + 1.7 * drifts.z);
    var relief = ripples(point.xz, 2.9, along_wind) * 0.16;
    if FINE_DETAIL {
        relief += ripples(point.xz + 91.0, 10.0, along_wind) * 0.06 * (1.0 - 0.7 * resolved(1.0, along_wind));
    }
    var bent = normal - vec3f(relief.x, 0.0, relief.y) * rippled;
    // A high sun would light every slope alike, so they are steepened for it.
    bent.y *= 1.0 - 0.5 * smoothstep(0.3, 0.75, scene.key_direction.y);
    // The wind leaves the finest and palest grains on its own side.
    surface.albedo *= 1.0 - vec3f(0.16, 0.3, 0.42) * dot(normal, wind) * exposure;
    surface.albedo *= 1.0 + 0.35 * relief.z * rippled + 0.1 * drifts.z;

    // Facets double in size with distance, so that each stays a pixel or two wide. On a finer
    // screen they stay as large, or their glitter would average away.
    let level = max(ceil(log2(max(span, surface.distance / 1000.0) * 0.8 * inverseSqrt(max(facing, 0.35)))), -6.0);
    let is_wall = normal.y < 0.5 && normal.y > -0.5;
    let flat = select(point.xz, vec2f(point.x + point.z, point.y), is_wall);
    let facet = facet_at(flat * exp2(-level), i32(level)).random;
    let grain = mix(1.0, 0.12, saturate((level + 5.0) / 4.5));
    let tilt = facet.xyz * 2.0 - 1.0;
    surface.albedo *= 1.0 + grain * (0.3 * (facet.w - 0.5) - 0.4 * f32(facet.w < 0.03));
    bent += tilt * 0.16 * grain;

    let mirror = normalize(normal * 0.7 + tilt);
    let aim = dot(mirror, normalize(scene.key_direction - ray));
    surface.glitter = smoothstep(0.986, 1.0, aim) * square(facet.w) / (1.0 + square(surface.distance / 90.0));
    surface.normal = normalize(bent);
    surface.gloss = 0.25;
    return surface;
}
