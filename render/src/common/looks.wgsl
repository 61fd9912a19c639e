// How each stored code looks.
// From Rust: Look, FINISH_PLAIN, FINISH_GRAINS, FINISH_STONE, FINISH_WOOD, FINISH_BLADES, FINISH_GLOSSY, FINISH_WET,
// FINISH_CHARRED.

import zandbak_compute::grid::row::OUTSIDE;

var<storage, read> looks: array<Look, OUTSIDE + 1u>;

// Colours are kept as square roots, which spends eight bits evenly.
fn unpack_color(packed: u32) -> vec4f {
    let root = unpack4x8unorm(packed);
    return vec4f(root.rgb * root.rgb, root.a);
}

// The light that it gives off. The hottest parts give the most, and they are the palest.
fn glow_of(look: Look) -> vec3f { return pow(unpack_color(look.mean_color).rgb, vec3f(0.66)) * look.glow; }
