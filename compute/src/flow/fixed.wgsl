// Fixed-point numbers, and two of them in a word.
// Every function here treats a value and its negative alike, so that no direction is favoured.

import package::bits::halves_of;

// A length or a volume of one cell, and a fraction of 1.
const ONE = 65536;
// A speed of one cell a tick.
const CELL_A_TICK = 1 << 20;

// `value` times a fraction from 0 to ONE.
fn scaled(value: i32, fraction: i32) -> i32 {
    let size = u32(abs(value));
    let product = i32((size >> 16u) * u32(fraction) + (((size & 0xffffu) * u32(fraction)) >> 16u));
    return select(product, -product, value < 0);
}

// `part` over `whole` as a fraction, at most ONE. Neither is negative.
fn fraction_of(part: i32, whole: i32) -> i32 {
    let spare_bits = u32(max(17 - countLeadingZeros(whole), 0));
    let divisor = max(u32(whole) >> spare_bits, 1u);
    return i32((min(u32(part) >> spare_bits, divisor) << 16u) / divisor);
}

// The length of a vector, to 3%.
fn magnitude(vector: vec2i) -> i32 {
    let longer = max(abs(vector.x), abs(vector.y));
    return max(longer, (longer * 7 + min(abs(vector.x), abs(vector.y)) * 4) / 8);
}

// Two numbers of 16 bits each, signed or not.
fn pair(first: i32, second: i32) -> u32 { return (u32(first) & 0xffffu) | (u32(second) << 16u); }

fn halves(word: u32) -> vec2i { return vec2i(halves_of(word)); }

fn signed_halves(word: u32) -> vec2i { return vec2i(vec2u(word << 16u, word)) >> vec2u(16u); }
