import package::camera::camera;
import package::common::maths::square;
import package::common::noise::noise_3d;
import package::common::scene::{DUST_STEPS, UP, along_and_across_wind, scene};
import package::light::sunlight::{daylight, forward_scatter, in_shadow_map, lit_share, skylight};
import package::maps::read::{distance_outside, ground_at, rim};
import zandbak_compute::grid::addressing::is_inside;
import zandbak_compute::wind::drift::loss_at;

// How hard the wind is taking sand from the ground so far upwind: about 1 on a crest in a gale.
fn lifted(place: vec2f, upwind: f32) -> f32 {
    let column = vec2i(floor(place - scene.wind_heading * upwind));
    return select(0.0, min(f32(loss_at(column)) / 64.0, 1.5), is_inside(vec3i(column.x, 0, column.y)));
}

// Sheets of sand that stream along the ground, and a thinner veil that swirls above them.
// It returns the light that they add, and in `a` the share that they let through.
fn march_dust(ray: vec3f, end: f32, offset: f32) -> vec4f {
    if DUST_STEPS == 0 { return vec4f(0.0, 0.0, 0.0, 1.0); }
    // Only the layer near the ground holds any.
    let skipped = clamp((camera.eye.y - rim.mean_height - 70.0) / max(-ray.y, 1e-3), 0.0, end);
    let reach = min(end - skipped, 520.0);
    let sun = daylight.key.rgb * forward_scatter(ray) * 0.75;
    var seen = vec4f(0.0, 0.0, 0.0, 1.0);
    for (var step = 0; step < DUST_STEPS; step++) {
        let point = camera.eye + ray * (skipped + reach * (f32(step) + offset) / f32(DUST_STEPS));
        let outside = distance_outside(point.xz);
        let above = abs(point.y - mix(ground_at(point.xz).height, 12.0 * saturate(outside / 300.0), saturate(outside / 25.0)));
        let place = along_and_across_wind(point.xz);
        let at = vec3f(place.x - scene.blown, above, place.y);
        let gust = noise_3d(at * vec3f(0.009, 0.03, 0.02));
        let streak = noise_3d(at * vec3f(0.016, 0.16, 0.16) + gust.zxy * 1.1);
        let by_height = exp(-above / 4.0) + 0.1 * exp(-above / 20.0);
        let sheet = square(saturate(0.1 + 1.3 * gust.w + 1.4 * streak.w)) * by_height;
        // In the world, a plume streams off whatever is losing sand. The scenery just has dust.
        let plume = square(lifted(point.xz, 2.0 + above)) + square(lifted(point.xz, 8.0 + 3.0 * above));
        let dustiness = mix(8.0 * plume, scene.dustiness, saturate(outside / 60.0));
        let through = exp(-dustiness * 0.026 * sheet * reach / f32(DUST_STEPS));
        let light = sun * lit_share(in_shadow_map(point, 2.0)) + skylight(UP) * 1.2;
        seen = vec4f(seen.rgb + sqrt(rim.color) * light * (1.0 - through) * seen.a, seen.a * through);
    }
    return seen;
}
