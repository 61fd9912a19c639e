// What a liquid's surface does to the light.

import package::common::maths::{resolved, square};
import package::common::noise::noise_2d;
import package::common::scene::{FINE_DETAIL, scene};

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
