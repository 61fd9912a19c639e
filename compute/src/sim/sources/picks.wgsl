// Stratified sampling: of `total` things in a row, one is picked at random from each of `quota` equal
// stretches. Any thread can tell which from their ranks alone.

import package::bits::highest_bit;
import package::random::hash;

// `quota` is at most `total`, which is below 2³¹.
struct Picks { quota: u32, total: u32, salt: u32 }

// How many of the first `rank` things are picked.
fn picked_before(picks: Picks, rank: u32) -> u32 {
    if picks.quota == 0u { return 0u; }
    let stratum = multiply_divide(rank, picks.quota, picks.total);
    let behind = stratum.y / picks.quota;
    let ahead = (picks.total - stratum.y + picks.quota - 1u) / picks.quota;
    return stratum.x + u32(hash(hash(picks.salt) + stratum.x) % (behind + ahead) < behind);
}

// The quotient and the remainder of a * b / c, with no wider type. Neither factor is above `c`.
fn multiply_divide(a: u32, b: u32, c: u32) -> vec2u {
    if c <= 0xffffu { return vec2u(a * b / c, a * b % c); }
    var result = vec2u(0u);
    for (var bit = 1u << highest_bit(b); bit != 0u; bit >>= 1u) {
        result = carried(result * 2u, c);
        result = carried(result + vec2u(0u, select(0u, a, (b & bit) != 0u)), c);
    }
    return result;
}

fn carried(sum: vec2u, divisor: u32) -> vec2u { return select(sum, vec2u(sum.x + 1u, sum.y - divisor), sum.y >= divisor); }
