// Fixed-point numbers, and two of them in a word.
// Every function here treats a value and its negative alike, so that no direction is favoured.

import package::bits::halves_of;

// A length or a volume of one cell, and a fraction of 1.
const ONE = 65536;
// A speed of one cell a tick.
const CELL_A_TICK = 1 << 20;

// `size` times a fraction from 0 to ONE. Neither is negative.
fn part_of(size: i32, fraction: i32) -> i32 {
    return i32((u32(size) >> 16u) * u32(fraction) + (((u32(size) & 0xffffu) * u32(fraction)) >> 16u));
}

fn signed_as(size: i32, value: i32) -> i32 { return select(size, -size, value < 0); }

// The same for a `value` of either sign.
fn scaled(value: i32, fraction: i32) -> i32 { return signed_as(part_of(abs(value), fraction), value); }

// A division of what is not negative by a constant, which needs no care for the sign.
fn divided(size: i32, divisor: i32) -> i32 { return i32(u32(size) / u32(divisor)); }

// No GPU and no vector unit divides integers. A float is within one of a quotient under 2^20, on any of them.
// A divisor is under 2^30, and 0 counts as 1.
fn quotients(dividends: vec4u, divisors: vec4u) -> vec4u {
    let by = max(divisors, vec4u(1u));
    let near = vec4i(vec4f(dividends) / vec4f(by));
    let rest = vec4i(dividends - vec4u(near) * by);
    return vec4u(near + vec4i(rest >= vec4i(by)) - vec4i(rest < vec4i(0)));
}

fn quotient(dividend: u32, divisor: u32) -> u32 { return quotients(vec4u(dividend), vec4u(divisor)).x; }

// A step of Newton's towards a reciprocal. The divisor is from a half to 1 in 16 bits, and the reciprocal from 2 to 1 in 15.
fn refined(reciprocal: u32, divisor: u32) -> u32 { return (reciprocal * (65536u - ((divisor * reciprocal) >> 16u))) >> 15u; }

// It is good to 0.4%.
fn rough_reciprocal(divisor: u32) -> u32 { return refined(92521u - ((divisor * 61681u) >> 16u), divisor); }

// `part` over `whole` as a fraction, at most ONE and a few steps low. Neither is negative.
fn fraction_of(part: i32, whole: i32) -> i32 {
    let shift = countLeadingZeros(u32(whole | 1));
    let divisor = (u32(whole) << shift) >> 16u;
    let reciprocal = refined(rough_reciprocal(divisor), divisor);
    return select(i32(min((((u32(part) << shift) >> 16u) * reciprocal) >> 15u, u32(ONE))), ONE, part >= whole);
}

// Two parts of a whole that is no less than either, in 256ths.
fn shares_of(parts: vec2u, whole: u32) -> vec2i {
    let shift = countLeadingZeros(whole | 1u);
    return vec2i((((parts << vec2u(shift)) >> vec2u(16u)) * rough_reciprocal((whole << shift) >> 16u) + (1u << 22u)) >> vec2u(23u));
}

// It rounds down, and `value` is under 2^30. A float is within one of it on any GPU.
fn square_root(value: i32) -> i32 {
    let near = i32(sqrt(f32(max(value, 0))));
    return near + i32((near + 1) * (near + 1) <= value) - i32(near * near > max(value, 0));
}

// The length of a vector, to 3%.
fn magnitude(vector: vec2i) -> i32 {
    let longer = max(abs(vector.x), abs(vector.y));
    return max(longer, divided(longer * 7 + min(abs(vector.x), abs(vector.y)) * 4, 8));
}

// Two numbers of 16 bits each, signed or not.
fn pair(first: i32, second: i32) -> u32 { return (u32(first) & 0xffffu) | (u32(second) << 16u); }

fn halves(word: u32) -> vec2i { return vec2i(halves_of(word)); }

fn signed_halves(word: u32) -> vec2i { return vec2i(vec2u(word << 16u, word)) >> vec2u(16u); }
