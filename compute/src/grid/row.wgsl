// Thirty-two cells at a time. A mask has a bit for each cell of a row, with bit 0 at the lowest x.
// From Rust: Row, OUTSIDE.

const ALL = 0xffffffffu;

fn row_of(code: u32) -> Row {
    let bits = vec4u(code) >> vec4u(0u, 1u, 2u, 3u);
    return Row((bits & vec4u(1u)) * ALL, ((bits >> vec4u(4u)) & vec4u(1u)) * ALL);
}

// The code of the row's cell `x`, from 0 to 31.
fn code_in(row: Row, x: u32) -> u32 {
    let low = (row.low >> vec4u(x)) & vec4u(1u);
    let high = (row.high >> vec4u(x)) & vec4u(1u);
    let bits = (low | (high << vec4u(4u))) << vec4u(0u, 1u, 2u, 3u);
    return bits.x | bits.y | bits.z | bits.w;
}

// `kept`, but with the masked cells of `taken`.
fn mix_rows(kept: Row, taken: Row, mask: u32) -> Row {
    return Row(
        kept.low ^ ((kept.low ^ taken.low) & vec4u(mask)),
        kept.high ^ ((kept.high ^ taken.high) & vec4u(mask)),
    );
}

// Each cell's neighbour at x - 1, given the row `before` this one.
fn neighbours_before(before: Row, row: Row) -> Row {
    return Row(
        (row.low << vec4u(1u)) | (before.low >> vec4u(31u)),
        (row.high << vec4u(1u)) | (before.high >> vec4u(31u)),
    );
}

// Each cell's neighbour at x + 1, given the row `after` this one.
fn neighbours_after(row: Row, after: Row) -> Row {
    return Row(
        (row.low >> vec4u(1u)) | (after.low << vec4u(31u)),
        (row.high >> vec4u(1u)) | (after.high << vec4u(31u)),
    );
}

// Where the two rows hold different codes.
fn differs(a: Row, b: Row) -> u32 {
    let bits = (a.low ^ b.low) | (a.high ^ b.high);
    return bits.x | bits.y | bits.z | bits.w;
}

// A code's top six bits are its class. The classes that move are numbered by weight.
fn class_of(code: u32) -> u32 { return code >> 2u; }

fn same_class(a: Row, b: Row) -> u32 { return ~differs(Row(a.low.zzzw, a.high), Row(b.low.zzzw, b.high)); }

// Where `a` has the higher class. The most significant plane that differs decides.
fn heavier(a: Row, b: Row) -> u32 {
    var wins = a.low.z & ~b.low.z;
    wins ^= (wins ^ a.low.w) & (a.low.w ^ b.low.w);
    wins ^= (wins ^ a.high.x) & (a.high.x ^ b.high.x);
    wins ^= (wins ^ a.high.y) & (a.high.y ^ b.high.y);
    wins ^= (wins ^ a.high.z) & (a.high.z ^ b.high.z);
    return wins ^ ((wins ^ a.high.w) & (a.high.w ^ b.high.w));
}
