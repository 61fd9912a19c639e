// From Rust: placed_screen.

import package::common::maths::finite_light;
import package::common::scene::linear_sampler;
import package::common::screen::ScreenPoint;

var source: texture_2d<f32>;

// Four filtered taps on the diagonals, so many texels out.
fn blurred(place: vec2f, reach: f32) -> vec4f {
    let arm = reach / vec2f(textureDimensions(source));
    return 0.25 * (
        textureSampleLevel(source, linear_sampler, place + arm, 0.0)
        + textureSampleLevel(source, linear_sampler, place - arm, 0.0)
        + textureSampleLevel(source, linear_sampler, place + vec2f(arm.x, -arm.y), 0.0)
        + textureSampleLevel(source, linear_sampler, place - vec2f(arm.x, -arm.y), 0.0)
    );
}

@fragment
fn shrink_bloom(corner: ScreenPoint) -> @location(0) vec4f {
    // One stray pixel must not flood the screen.
    return vec4f(finite_light(blurred(corner.place, 1.0).rgb, 60.0), 1.0);
}

// Blended over the next larger level, which keeps the rest.
@fragment
fn spread_bloom(corner: ScreenPoint) -> @location(0) vec4f { return vec4f(blurred(corner.place, 0.7).rgb, 0.62); }
