// The masks of a row's cells in each layer, and of clear cells that lie beside another material.
// From Rust: is_opaque, is_clear, other_material.
