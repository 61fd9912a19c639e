// A blast's fireball, which cools into a cloud that rises on a stem, leans with the wind and thins out.

import package::camera::camera;
import package::common::maths::{falling_step, square};
import package::common::noise::{dither, noise_3d, random_at};
import package::common::scene::{FINE_DETAIL, UP, scene, through_box};
import package::light::sunlight::{daylight, in_shadow_map, lit_share, skylight};
import package::maps::read_blasts::{CLOUD_LIFE, ShownBlast, is_reached_by};

struct Billow { centre: vec3f, radius: f32 }

// How far the noise carries its outline, as a share of its radius.
const BILLOWING = 1.4;

fn billow_of(blast: ShownBlast) -> Billow {
    let burst = 1.0 - exp(-(blast.age + 1.0) / 5.0);
    let aged = blast.age / CLOUD_LIFE;
    let drift = vec3f(scene.wind_heading.x, 0.0, scene.wind_heading.y) * scene.dustiness * blast.age * 0.5;
    let rise = blast.radius * (0.35 * burst + 3.2 * aged / (0.6 + aged));
    return Billow(blast.origin + drift + UP * rise, blast.radius * (0.15 + 0.8 * burst + 0.7 * sqrt(aged)));
}

// The lowest and the highest corner of a box around all of it.
fn bounds_of(blast: ShownBlast) -> mat2x3f {
    let billow = billow_of(blast);
    let reach = billow.radius * BILLOWING;
    return mat2x3f(min(billow.centre - reach, blast.origin - reach * 0.6), max(billow.centre + reach, blast.origin + reach * 0.6));
}

// The light that it adds along a ray, and in `a` the share that it lets through.
fn march_fireball(blast: ShownBlast, ray: vec3f, end: f32, texel: vec2i) -> vec4f {
    let billow = billow_of(blast);
    let bounds = bounds_of(blast);
    let range = clamp(through_box(ray, bounds[0], bounds[1]), vec2f(0.0), vec2f(end));
    // It stays on its own side of a wall. One look for the whole ray will do, if each strays a little.
    let nearest = clamp(dot(billow.centre - camera.eye, ray), range.x, max(range.y - 2.0, range.x));
    let probe = camera.eye + ray * max(nearest - 0.4 * billow.radius * random_at(vec3i(texel, 0)).x, 0.0);
    let steps = select(0, select(10, 22, FINE_DETAIL), range.x < range.y && is_reached_by(blast, probe, range.x < range.y));
    let stride = (range.y - range.x) / f32(max(steps, 1));

    let aged = blast.age / CLOUD_LIFE;
    let thickness = (1.0 - aged) * falling_step(1.0, 0.45, aged) * (6.0 - 2.5 * sqrt(aged)) / billow.radius;
    let flame = blast.fire * exp(-blast.age / 22.0);
    let sun = daylight.key.rgb * mix(0.3, 1.0, lit_share(in_shadow_map(billow.centre, billow.radius)));
    let ambient = skylight(UP) * 0.6 + skylight(-ray) * 0.6;
    let own = random_at(vec3i(i32(blast.seed), 0, 0)).xyz * 64.0 - UP * sqrt(aged) * 1.6;
    let stem = billow.centre - blast.origin;
    var seen = vec4f(0.0, 0.0, 0.0, 1.0);
    for (var step = 0; step < steps && seen.a > 0.02; step++) {
        let point = camera.eye + ray * (range.x + stride * (f32(step) + dither(texel)));
        let head = (point - billow.centre) / billow.radius;
        let along = saturate(dot(point - blast.origin, stem) / dot(stem, stem));
        let stalk = (point - blast.origin - stem * along) / (billow.radius * (0.3 + 0.25 * square(1.0 - along)));
        let lumps = noise_3d(head * 2.1 + own);
        let curls = noise_3d(head * 5.3 + own + lumps.xyz * 0.25);
        let depth = 1.0 - min(length(head * vec3f(1.0, 1.0 + 0.5 * sqrt(aged), 1.0)), length(stalk) + 0.2 + aged)
            + 0.62 * lumps.w + 0.26 * curls.w;
        let through = exp(-thickness * saturate(depth * (7.0 - 5.0 * aged)) * stride);
        let outward = normalize(head - lumps.xyz * 0.9 - curls.xyz * 0.5);
        let lit = saturate(dot(outward, scene.key_direction) * 0.6 + 0.45) * exp(-1.5 * saturate(depth));
        let heat = saturate(sqrt(flame) * (0.95 + 1.2 * depth + 1.2 * curls.w + 0.6 * lumps.w) - 0.62 + 0.3 * flame);
        let light = blast.dust * (sun * lit + ambient) * (1.0 - 0.9 * sqrt(flame))
            + pow(vec3f(heat + 1e-4), vec3f(2.0, 2.6, 4.6)) * vec3f(18.0, 9.5, 3.5);
        seen = vec4f(seen.rgb + light * (1.0 - through) * seen.a, seen.a * through);
    }
    return seen;
}
