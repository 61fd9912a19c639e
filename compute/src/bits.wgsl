// Tricks on single words.

// Turns the bits left by `by`, modulo 32.
fn rotate(bits: u32, by: u32) -> u32 { return (bits << (by & 31u)) | (bits >> ((32u - by) & 31u)); }

// The place of the highest set bit, or all ones with none. Use it for `firstLeadingBit`, which naga
// 29 gets wrong on Metal for a word of all ones.
fn highest_bit(bits: u32) -> u32 { return 31u - countLeadingZeros(bits); }

fn without_lowest_bit(bits: u32) -> u32 { return bits & (bits - 1u); }

// `bit` if any of `mask` is set.
fn flag(mask: u32, bit: u32) -> u32 { return select(0u, bit, mask != 0u); }

fn union_of(words: vec4u) -> u32 { return words.x | words.y | words.z | words.w; }

// The low 16 bits, and the high.
fn halves_of(word: u32) -> vec2u { return vec2u(word & 0xffffu, word >> 16u); }
