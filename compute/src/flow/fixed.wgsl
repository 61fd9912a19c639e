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

// `part` over `whole` as a fraction, at most ONE and a few steps low. Neither is negative.
// No GPU and no vector unit divides integers, so it multiplies by Newton's reciprocal.
fn fraction_of(part: i32, whole: i32) -> i32 {
    let shift = countLeadingZeros(u32(whole | 1));
    // From a half to 1, and its reciprocal from 2 to 1, in 16 and 15 bits.
    let divisor = (u32(whole) << shift) >> 16u;
    var reciprocal = 92521u - ((divisor * 61681u) >> 16u);
    reciprocal = (reciprocal * (65536u - ((divisor * reciprocal) >> 16u))) >> 15u;
    reciprocal = (reciprocal * (65536u - ((divisor * reciprocal) >> 16u))) >> 15u;
    return select(i32(min((((u32(part) << shift) >> 16u) * reciprocal) >> 15u, u32(ONE))), ONE, part >= whole);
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
