// A 32x32 matrix of bits, four words to an item. It is only ever indexed by constants, so that it
// stays in registers.

alias Square = array<vec4u, 8>;

// Drops the first four words, and adds four at the end.
fn pushed(square: Square, words: vec4u) -> Square {
    return Square(square[1], square[2], square[3], square[4], square[5], square[6], square[7], words);
}

// Trades the upper half of each block of `a` for the lower half of the same block of `b`.
fn trade(a: ptr<function, vec4u>, b: ptr<function, vec4u>, half: u32, lower: u32) {
    let moved = ((*a >> vec4u(half)) ^ *b) & vec4u(lower);
    *a ^= moved << vec4u(half);
    *b ^= moved;
}

// The last two rounds of a transposition, which trade among four words.
fn traded_within(words: vec4u) -> vec4u {
    let pairs = ((words.xy >> vec2u(2u)) ^ words.zw) & vec2u(0x33333333u);
    let paired = words ^ vec4u(pairs << vec2u(2u), pairs);
    let bits = ((paired.xz >> vec2u(1u)) ^ paired.yw) & vec2u(0x55555555u);
    return paired ^ vec4u(bits << vec2u(1u), bits).xzyw;
}

fn transposed(square: Square) -> Square {
    var a = square[0]; var b = square[1]; var c = square[2]; var d = square[3];
    var e = square[4]; var f = square[5]; var g = square[6]; var h = square[7];
    trade(&a, &e, 16u, 0x0000ffffu); trade(&b, &f, 16u, 0x0000ffffu);
    trade(&c, &g, 16u, 0x0000ffffu); trade(&d, &h, 16u, 0x0000ffffu);
    trade(&a, &c, 8u, 0x00ff00ffu); trade(&b, &d, 8u, 0x00ff00ffu);
    trade(&e, &g, 8u, 0x00ff00ffu); trade(&f, &h, 8u, 0x00ff00ffu);
    trade(&a, &b, 4u, 0x0f0f0f0fu); trade(&c, &d, 4u, 0x0f0f0f0fu);
    trade(&e, &f, 4u, 0x0f0f0f0fu); trade(&g, &h, 4u, 0x0f0f0f0fu);
    return Square(
        traded_within(a), traded_within(b), traded_within(c), traded_within(d),
        traded_within(e), traded_within(f), traded_within(g), traded_within(h),
    );
}
