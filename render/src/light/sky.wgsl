// From Rust: whole_screen.

import package::camera::{camera, pixel_ray};
import package::common::maths::{falling_step, square};
import package::common::noise::{noise_2d, noise_3d, random_at};
import package::common::scene::{FINE_DETAIL, POLE, scene};
import package::light::clouds::clouded;
import package::light::sunlight::{clear_sky, daylight, night};

const SUN_RADIUS = 0.016;
const MOON_RADIUS = 0.022;

fn disc(ray: vec3f, centre: vec3f, radius: f32) -> f32 {
    return saturate((radius - distance(ray, centre)) * camera.focal_pixels * 0.7 + 0.5);
}

fn moon(ray: vec3f) -> vec3f {
    let offset = (ray - scene.moon_direction) / MOON_RADIUS;
    let seas = smoothstep(-0.15, 0.2, noise_2d(vec2f(offset.x + offset.z, offset.y) * 2.1 + 4.0).z);
    let halo = 0.09 / (1.0 + dot(offset, offset) * 0.12) + 0.02 / (1.0 + dot(offset, offset) * 0.004);
    let face = disc(ray, scene.moon_direction, MOON_RADIUS) * (2.2 - 1.5 * seas);
    return vec3f(0.85, 0.92, 1.0) * face + vec3f(0.4, 0.6, 1.0) * halo;
}

// The stars turn with the sun, about the same pole.
fn stars(ray: vec3f) -> vec3f {
    let fixed = ray * mat3x3f(scene.sun_direction, POLE, cross(scene.sun_direction, POLE));
    let from_band = dot(fixed, vec3f(0.36, 0.48, 0.8));
    var galaxy = exp(-square(from_band * 5.0));
    if FINE_DETAIL {
        let mottle = noise_3d(fixed * 6.0).w + 0.6 * noise_3d(fixed * 17.0).w;
        galaxy *= (0.8 + mottle) * (1.0 - 0.8 * exp(-square((from_band + 0.09 * mottle) * 22.0)));
    }
    let block = floor(fixed * 95.0);
    let star = random_at(vec3i(block));
    let place = normalize(block + 0.25 + 0.5 * star.xyz);
    // A star is a pixel wide at any resolution, and as bright in all.
    let sharpness = min(camera.focal_pixels, 1100.0);
    let spot = exp(-square(distance(fixed, place) * sharpness * 1.25)) * square(sharpness / 870.0);
    let twinkle = 1.0 + 0.25 * sin(scene.time_secs * (2.0 + 5.0 * star.x) + star.y * 40.0);
    let magnitude = 0.012 * (1.0 + 2.0 * galaxy) * star.w / (1.004 - star.w) * twinkle;
    let tint = mix(vec3f(0.65, 0.8, 1.0), vec3f(1.0, 0.85, 0.7), star.z);
    return tint * spot * magnitude + vec3f(0.02, 0.022, 0.036) * galaxy;
}

// Two ranges of far mountains, as how much of the sky each hides.
fn mountains(ray: vec3f) -> vec2f {
    let around = normalize(ray.xz + 1e-6);
    let massif = noise_2d(around * 2.6 + 9.0);
    let peaks = noise_2d(around * 9.0);
    let crags = noise_2d(around * 37.0).z * 0.004;
    let far = 0.03 + 0.06 * massif.z - 0.04 * abs(peaks.z) + crags;
    let near = 0.008 + 0.016 * massif.x + 0.012 * peaks.z - 0.7 * crags;
    return saturate((vec2f(far, near) - ray.y) * camera.focal_pixels + 0.5);
}

@fragment
fn paint_sky(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let ray = pixel_ray(position.xy);
    let air = clear_sky(vec3f(ray.x, max(ray.y, 0.0), ray.z));
    let clouds = clouded(air, ray);
    let sunlight = daylight.key.rgb * (1.0 - night()) + daylight.glow.rgb;
    let sun = sunlight * 14.0 * disc(ray, scene.sun_direction, SUN_RADIUS);
    let lights = sun + (moon(ray) + stars(ray) * smoothstep(0.0, 0.2, ray.y)) * night();
    let sky = clouds.rgb + lights * square(1.0 - clouds.a) * f32(ray.y > 0.0);

    // The haze lies thickest at a range's foot.
    let hidden = mountains(ray);
    let rock = daylight.fill.rgb * 0.75 + daylight.bounce.rgb * 0.2;
    let clarity = smoothstep(-0.004, 0.03, ray.y);
    let ranges = mix(mix(sky, mix(air, rock, 0.3 * clarity), hidden.x), mix(air, rock, 0.55 * clarity), hidden.y);
    return vec4f(mix(ranges, daylight.bounce.rgb * 0.5, falling_step(0.0, -0.5, ray.y)), 1.0);
}
