// From Rust: COARSENESS.

import package::common::scene::screen_size;

// The pixel whose ray a texel of the air follows.
fn pixel_of_texel(texel: vec2i) -> vec2i { return min(texel * COARSENESS, vec2i(screen_size()) - 1); }

// `gas_range` holds the nearest entry as its inverse, so that blending keeps the greatest of both
// ends, and zero is no gas. The inverse of that is the entry again.
fn inverse_entry(distance: f32) -> f32 { return 64.0 / distance; }
