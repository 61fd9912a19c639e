// From Rust: placed_screen.

import package::common::maths::luminance;
import package::common::scene::linear_sampler;
import package::common::screen::ScreenPoint;
import package::post::srgb::from_srgb;

var source: texture_2d<f32>;

// Whether the target expects linear light, as one does that encodes sRGB itself.
override TARGET_IS_LINEAR: bool;

fn color_at(place: vec2f) -> vec3f { return textureSampleLevel(source, linear_sampler, place, 0.0).rgb; }

fn for_target(color: vec3f) -> vec4f {
    if TARGET_IS_LINEAR { return vec4f(from_srgb(color), 1.0); }
    return vec4f(color, 1.0);
}

// Blurs along an edge, never across it, and leaves alone what has little contrast.
@fragment
fn smooth_edges(corner: ScreenPoint) -> @location(0) vec4f {
    let texel = 1.0 / vec2f(textureDimensions(source));
    let own = color_at(corner.place);
    let around = vec4f(
        luminance(color_at(corner.place + texel * vec2f(-0.5, -0.5))),
        luminance(color_at(corner.place + texel * vec2f(0.5, -0.5))),
        luminance(color_at(corner.place + texel * vec2f(-0.5, 0.5))),
        luminance(color_at(corner.place + texel * vec2f(0.5, 0.5))),
    );
    let gradient = vec2f(dot(around, vec4f(-1.0, 1.0, -1.0, 1.0)), dot(around, vec4f(-1.0, -1.0, 1.0, 1.0)));
    let contrast = length(gradient);
    // The nearer an edge is to level or upright, the longer its steps are.
    let reach = clamp(0.35 * contrast / (min(abs(gradient.x), abs(gradient.y)) + 1e-3), 0.6, 1.3);
    let along = vec2f(-gradient.y, gradient.x) / (contrast + 1e-4) * texel * reach;
    let blurred = (color_at(corner.place + along) + color_at(corner.place - along)) * 0.36 + own * 0.28;
    return for_target(mix(own, blurred, smoothstep(0.04, 0.14, contrast)));
}

@fragment
fn resize(corner: ScreenPoint) -> @location(0) vec4f { return for_target(color_at(corner.place)); }
