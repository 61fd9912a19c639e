// One layer of cloud, which drifts with the wind.

import package::common::maths::square;
import package::common::noise::noise_2d;
import package::common::scene::{FINE_DETAIL, along_and_across_wind, scene};
import package::light::sunlight::daylight;

// A sky of this colour with the clouds in front of it, and in `a` how much of it they hide.
fn clouded(sky: vec3f, ray: vec3f) -> vec4f {
    let overhead = ray.xz / (max(ray.y, 0.0) + 0.09);
    let at = along_and_across_wind(overhead) * vec2f(0.7, 1.0) - vec2f(scene.time_secs * 0.012, 0.0);
    let turn = mat2x2f(1.7, 1.2, -1.2, 1.7);
    let bank = noise_2d(at * 0.75 + 3.7);
    let puff = noise_2d(turn * at + bank.xy * 0.25);
    let wisp = noise_2d(turn * turn * at * 1.1 + puff.xy * 0.2 + scene.time_secs * 0.02);
    var cover = bank.z + 0.5 * puff.z + 0.25 * wisp.z;
    if FINE_DETAIL {
        let near = smoothstep(0.0, 0.2, ray.y);
        cover += near * 0.15 * noise_2d(turn * at * 5.3 + wisp.xy * 0.15).z;
        cover += near * (0.09 * noise_2d(at * 23.0).z + 0.045 * noise_2d(turn * at * 27.0).z);
    }
    let thickness = smoothstep(0.15, 0.5, cover);
    let hidden = (1.0 - square(1.0 - thickness)) * smoothstep(0.015, 0.16, ray.y) * 0.92;

    // The side towards the sun is bright, and so is a thin edge in front of it.
    let sun = along_and_across_wind(scene.key_direction.xz);
    let sunward = -dot(bank.xy + 0.3 * puff.xy * turn, sun);
    let lit = saturate(0.9 + 0.45 * sunward - 0.75 * thickness + dot(wisp.xy, vec2f(0.15, 0.3)));
    let lining = 0.05 / (1.05 - dot(ray, scene.key_direction)) * (1.0 - thickness);
    let shade = mix(daylight.zenith.rgb, daylight.horizon.rgb, 0.6) * 0.85 + daylight.cloud.rgb * 0.08;
    return vec4f(mix(sky, mix(shade, daylight.cloud.rgb, lit) + daylight.cloud.rgb * lining * 1.5, hidden), hidden);
}
