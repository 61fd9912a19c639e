// How each class takes heat. Temperatures are stored ones, and properties.rs says what a weight is.
// From Rust: CLASS_COUNT, SHADED, AIR_CONDUCTANCE, conducts, insulates, escapes, can_change, is_unsettled, stable_range.

import package::bits::halves_of;
import package::grid::row::class_of;

// Uniforms, since the pass that uses them has no storage binding to spare.
var<uniform> thermal_bodies: array<vec4u, CLASS_COUNT>;
var<uniform> phase_changes: array<vec4u, CLASS_COUNT>;

struct Body {
    // 0 for a state of a fixed temperature.
    capacity: u32,
    conductance: u32,
    // The weight with which it pulls its octant back into its range.
    coupling: u32,
    // The lowest temperature that it can have, and the highest.
    range: vec2i,
    // It pulls from no further off than this, below and above: only so many cells can change in a step.
    reach: vec2i,
}

fn body_of(code: u32) -> Body {
    let words = thermal_bodies[class_of(code)];
    return Body(words.x & 0xffffu, words.x >> 16u, words.y, vec2i(halves_of(words.z)), vec2i(halves_of(words.w)));
}

// Freezing in `x`, and melting in `y`.
struct Changes {
    at: vec2i,
    // A stored code, perhaps with SHADED.
    products: vec2u,
    // So far past its range, a cell of each octant changes in every step.
    spans: vec2u,
}

fn changes_of(code: u32) -> Changes {
    let words = phase_changes[class_of(code)];
    return Changes(vec2i(words.xz & vec2u(0xffffu)), words.xz >> vec2u(16u), words.yw);
}
