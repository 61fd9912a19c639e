// From Rust: Daylight.

import package::common::maths::falling_step;
import package::common::scene::scene;

var<storage, read_write> daylight: Daylight;

// The palette at one height of the sun. Light is already exposed: white sand under 1 shows as 1.
struct Palette { sun_height: f32, sun: vec3f, zenith: vec3f, horizon: vec3f, glow: vec3f, fill: vec3f, cloud: vec3f }

const PALETTE_COUNT = 7;
const PALETTES = array<Palette, PALETTE_COUNT>(
    // Night.
    Palette(-0.3, vec3f(0.0), vec3f(0.003, 0.006, 0.02), vec3f(0.022, 0.042, 0.1), vec3f(0.0),
        vec3f(0.018, 0.034, 0.1), vec3f(0.045, 0.07, 0.135)),
    // The blue hour.
    Palette(-0.13, vec3f(0.0), vec3f(0.01, 0.02, 0.075), vec3f(0.07, 0.065, 0.15), vec3f(0.36, 0.1, 0.03),
        vec3f(0.05, 0.07, 0.2), vec3f(0.13, 0.075, 0.12)),
    // The afterglow.
    Palette(-0.02, vec3f(0.0), vec3f(0.035, 0.06, 0.19), vec3f(0.32, 0.19, 0.27), vec3f(1.1, 0.26, 0.04),
        vec3f(0.13, 0.14, 0.33), vec3f(0.95, 0.26, 0.2)),
    // Sunset.
    Palette(0.05, vec3f(2.7, 1.0, 0.32), vec3f(0.012, 0.07, 0.24), vec3f(0.56, 0.27, 0.22), vec3f(1.3, 0.38, 0.02),
        vec3f(0.09, 0.11, 0.33), vec3f(1.7, 0.52, 0.22)),
    // The golden hour.
    Palette(0.17, vec3f(2.7, 1.55, 0.72), vec3f(0.025, 0.18, 0.39), vec3f(0.8, 0.6, 0.4), vec3f(0.9, 0.44, 0.08),
        vec3f(0.13, 0.15, 0.4), vec3f(1.7, 1.1, 0.68)),
    // Afternoon.
    Palette(0.42, vec3f(1.85, 1.48, 1.08), vec3f(0.04, 0.22, 0.6), vec3f(0.76, 0.8, 0.8), vec3f(0.36, 0.24, 0.1),
        vec3f(0.15, 0.19, 0.42), vec3f(1.7, 1.52, 1.3)),
    // Noon.
    Palette(0.85, vec3f(1.0, 0.85, 0.72), vec3f(0.03, 0.2, 0.62), vec3f(0.7, 0.82, 0.9), vec3f(0.16, 0.14, 0.1),
        vec3f(0.15, 0.2, 0.42), vec3f(1.7, 1.66, 1.6)),
);
const MOONLIGHT = vec3f(0.17, 0.28, 0.6);

fn toward(now: Palette, next: Palette, height: f32) -> Palette {
    let share = saturate((height - now.sun_height) / (next.sun_height - now.sun_height));
    return Palette(
        next.sun_height, mix(now.sun, next.sun, share), mix(now.zenith, next.zenith, share),
        mix(now.horizon, next.horizon, share), mix(now.glow, next.glow, share),
        mix(now.fill, next.fill, share), mix(now.cloud, next.cloud, share),
    );
}

@compute @workgroup_size(1)
fn mix_daylight() {
    let height = scene.sun_direction.y;
    var palettes = PALETTES;
    var now = palettes[0];
    for (var next = 1; next < PALETTE_COUNT; next++) { now = toward(now, palettes[next], height); }
    let night = falling_step(-0.03, -0.22, height);
    let key = now.sun + MOONLIGHT * night * smoothstep(0.0, 0.15, scene.moon_direction.y);
    // What the sand throws back up.
    let sand = mix(scene.landscape_color, vec3f(0.45), 0.3 + 0.5 * night);
    let bounce = sand * (key * max(scene.key_direction.y, 0.0) * 0.75 + now.fill);
    daylight = Daylight(
        vec4f(key, night), vec4f(now.zenith, 0.0), vec4f(now.horizon, 0.0), vec4f(now.glow, 0.0),
        vec4f(now.fill, 0.0), vec4f(bounce, 0.0), vec4f(now.cloud, 0.0),
    );
}
