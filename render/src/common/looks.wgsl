// How each code looks.
// From Rust: Look, FINISH_PLAIN, FINISH_GRAINS, FINISH_STONE, FINISH_WOOD, FINISH_BLADES, FINISH_GLOSSY.

var<storage, read> looks: array<Look, 256>;

// Colours are kept as square roots, which spends eight bits evenly.
fn unpack_color(packed: u32) -> vec4f {
    let root = unpack4x8unorm(packed);
    return vec4f(root.rgb * root.rgb, root.a);
}
