// Small functions that many shaders share.

const INFINITY_BITS = 0x7f800000u;
// Past this, a 16-bit target may hold infinity.
const LARGEST_HALF = 65504.0;

fn square(x: f32) -> f32 { return x * x; }

// A smooth step from 0 at `start` to 1 at `end`, where `end` is the lower. `smoothstep` is not
// defined for that on every backend.
fn falling_step(start: f32, end: f32, x: f32) -> f32 { return 1.0 - smoothstep(end, start, x); }

fn luminance(color: vec3f) -> f32 { return dot(color, vec3f(0.25, 0.65, 0.1)); }

// Light from 0 to `most`, with a NaN as 0. It tests bits, since `min`, `max` and `!=` may each do
// as they like with a NaN.
fn finite_light(light: vec3f, most: f32) -> vec3f {
    return select(vec3f(0.0), min(light, vec3f(most)), bitcast<vec3u>(light) <= vec3u(INFINITY_BITS));
}

// 1 while a feature of this size covers a few pixels, and 0 once it would alias.
fn resolved(feature: f32, footprint: f32) -> f32 { return saturate(feature / footprint * 0.6 - 0.7); }
