// From Rust: whole_screen.

import package::common::maths::{LARGEST_HALF, falling_step, finite_light, luminance};
import package::common::noise::dither;
import package::common::scene::{linear_sampler, scene, screen_size};
import package::post::srgb::to_srgb;

var lit: texture_2d<f32>;
var bloom: texture_2d<f32>;

// Like film: a toe, and a long shoulder on which a bright colour burns out through yellow to white.
fn developed(light: vec3f) -> vec3f {
    let bled = mix(light, vec3f(luminance(light)), 0.015);
    let exposed = bled * (bled + 0.07) / (bled + 0.2) * (1.0 + 1.5 * bled);
    return exposed / (exposed + 0.8);
}

@fragment
fn map_tones(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = position.xy / screen_size();
    let sharp = finite_light(textureLoad(lit, vec2i(position.xy), 0).rgb, LARGEST_HALF);
    let glare = textureSampleLevel(bloom, linear_sampler, place, 0.0).rgb;
    // What is very bright has a halo, and so has everything in the dark.
    let halo = 0.14 * saturate(luminance(glare) - 0.7) + 0.22 * falling_step(0.05, -0.15, scene.sun_direction.y);
    let light = mix(sharp, glare, 0.04) + glare * halo;
    let vignette = 1.0 - 0.36 * dot(place - 0.5, place - 0.5);
    // Noise of one level hides the bands in the sky.
    let shown = to_srgb(developed(light * vignette));
    return vec4f(shown + (dither(vec2i(position.xy)) - 0.5) / 255.0, 1.0);
}
