// The upper or lower half of sixteen blocks along x. Cells 2n and 2n + 1 of both rows are block n's.

import package::grid::row::{ALL, Row, either_row, flipped, heavier, shifted_down, shifted_up};
import package::materials::phases::{drifts, is_fluid, is_gas, is_mobile};

struct Half { near: Row, far: Row }

// A bit for each cell of a half: the near row's, then the far row's.
alias Mask = vec2u;

const EVEN = 0x55555555u;
const ODD = 0xaaaaaaaau;

// Each cell gets the bit of its neighbour in the block.
fn mirror_x(mask: Mask) -> Mask { return ((mask >> Mask(1u)) & Mask(EVEN)) | ((mask << Mask(1u)) & Mask(ODD)); }
fn mirror_z(mask: Mask) -> Mask { return mask.yx; }

// Both columns of every block that has either set.
fn whole_blocks(columns: u32) -> u32 { return ((columns | (columns >> 1u)) & EVEN) * 3u; }
fn blocks_with(mask: Mask) -> u32 { return whole_blocks(mask.x | mask.y); }

// One coin for each block, from the even bits of `random`.
fn block_coins(random: u32) -> u32 { return (random & EVEN) * 3u; }

// A delta swap: where two neighbours differ, flipping both exchanges them.
fn swap_pairs(row: Row, pairs: u32) -> Row {
    let flips = flipped(Row(), flipped(row, shifted_down(row, 1u), ALL), pairs & EVEN);
    return flipped(flipped(row, flips, ALL), shifted_up(flips, 1u), ALL);
}

// Swaps each pair of cells along x whose even cell is masked.
fn swap_x(half: Half, pairs: Mask) -> Half { return Half(swap_pairs(half.near, pairs.x), swap_pairs(half.far, pairs.y)); }

// Mirrors each block in its diagonal, so that cells which were neighbours along x are so along z.
fn swap_x_and_z(half: Half) -> Half {
    let flips = flipped(Row(), flipped(half.far, shifted_down(half.near, 1u), ALL), EVEN);
    return Half(flipped(half.near, shifted_up(flips, 1u), ALL), flipped(half.far, flips, ALL));
}

struct Traded { first: Row, second: Row }

// The two rows, with their masked cells exchanged.
fn trade(first: Row, second: Row, mask: u32) -> Traded {
    let flips = flipped(Row(), flipped(first, second, ALL), mask);
    return Traded(flipped(first, flips, ALL), flipped(second, flips, ALL));
}

fn swap_z(half: Half, pairs: u32) -> Half {
    let traded = trade(half.near, half.far, pairs);
    return Half(traded.first, traded.second);
}

fn either_half(kept: Half, taken: Half, takes: bool) -> Half {
    return Half(either_row(kept.near, taken.near, takes), either_row(kept.far, taken.far, takes));
}

fn outweighs(a: Half, b: Half) -> Mask { return Mask(heavier(a.near, b.near), heavier(a.far, b.far)); }

// Where an upper cell outweighs the lower one across the block along x, along z, and along both.
struct Aslant { in_x: Mask, in_z: Mask, in_both: Mask }

// It mirrors the upper rows, which are then done with, so that no copy of the lower ones is kept.
fn outweighs_aslant(high: Half, low: Half) -> Aslant {
    let near = swap_pairs(high.near, ALL);
    let of_near = mirror_x(Mask(heavier(near, low.near), heavier(near, low.far)));
    let far = swap_pairs(high.far, ALL);
    let of_far = mirror_x(Mask(heavier(far, low.far), heavier(far, low.near)));
    return Aslant(Mask(of_near.x, of_far.x), outweighs(high, Half(low.far, low.near)), Mask(of_near.y, of_far.y));
}

// Which of a half's cells move in each way.
struct Kinds { gas: Mask, fluid: Mask, mobile: Mask, drifts: Mask }

// Every test of one row comes before any of the other, since they have much in common that would
// otherwise stay in registers.
fn kinds_of(half: Half) -> Kinds {
    let near = tests_of(half.near);
    let far = tests_of(half.far);
    return Kinds(Mask(near.x, far.x), Mask(near.y, far.y), Mask(near.z, far.z), Mask(near.w, far.w));
}

fn tests_of(row: Row) -> vec4u { return vec4u(is_gas(row), is_fluid(row), is_mobile(row), drifts(row)); }
