// From Rust: HARDNESS_UNIT, UNBREAKABLE, TABLE_VECTORS.

var<uniform> breakage: array<vec4u, TABLE_VECTORS>;

// It is 0 for whatever a blast passes through.
fn hardness_of(code: u32) -> i32 { return i32(breakage[code / 4u][code % 4u] >> 16u); }

// A solid's rubble, and anything else as it is.
fn broken(code: u32) -> u32 { return breakage[code / 4u][code % 4u] & 0xffffu; }
