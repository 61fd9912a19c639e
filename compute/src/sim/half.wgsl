// The upper or lower half of sixteen blocks along x. Cells 2n and 2n + 1 of both rows are block n's.

import package::grid::row::{Row, heavier, mix_rows};
import package::materials::phases::{drifts, is_fluid, is_gas, is_mobile, is_steep, stacks};

struct Half { near: Row, far: Row }

// A bit for each cell of a half: the near row's, then the far row's.
alias Mask = vec2u;

const EVEN = 0x55555555u;
const ODD = 0xaaaaaaaau;

fn mirror_x(mask: Mask) -> Mask { return ((mask >> Mask(1u)) & Mask(EVEN)) | ((mask << Mask(1u)) & Mask(ODD)); }
fn mirror_z(mask: Mask) -> Mask { return mask.yx; }

// Both columns of every block that has either set.
fn whole_blocks(columns: u32) -> u32 { return ((columns | (columns >> 1u)) & EVEN) * 3u; }
fn blocks_with(mask: Mask) -> u32 { return whole_blocks(mask.x | mask.y); }

// One coin for each block, from the even bits of `random`.
fn block_coins(random: u32) -> u32 { return (random & EVEN) * 3u; }

fn swap_planes_x(planes: vec4u, pairs: u32) -> vec4u {
    let flips = (planes ^ (planes >> vec4u(1u))) & vec4u(pairs & EVEN);
    return planes ^ flips ^ (flips << vec4u(1u));
}

// Swaps each pair of cells along x whose even cell is masked.
fn swap_x(half: Half, pairs: Mask) -> Half {
    return Half(
        Row(swap_planes_x(half.near.low, pairs.x), swap_planes_x(half.near.high, pairs.x)),
        Row(swap_planes_x(half.far.low, pairs.y), swap_planes_x(half.far.high, pairs.y)),
    );
}

fn swap_z(half: Half, pairs: u32) -> Half {
    return Half(mix_rows(half.near, half.far, pairs), mix_rows(half.far, half.near, pairs));
}

fn mix_halves(kept: Half, taken: Half, mask: Mask) -> Half {
    return Half(mix_rows(kept.near, taken.near, mask.x), mix_rows(kept.far, taken.far, mask.y));
}

fn outweighs(a: Half, b: Half) -> Mask { return Mask(heavier(a.near, b.near), heavier(a.far, b.far)); }
fn gases(half: Half) -> Mask { return Mask(is_gas(half.near), is_gas(half.far)); }
fn fluids(half: Half) -> Mask { return Mask(is_fluid(half.near), is_fluid(half.far)); }
fn movers(half: Half) -> Mask { return Mask(is_mobile(half.near), is_mobile(half.far)); }
fn drifters(half: Half) -> Mask { return Mask(drifts(half.near), drifts(half.far)); }
fn steep_powders(half: Half) -> Mask { return Mask(is_steep(half.near), is_steep(half.far)); }
fn stacking_powders(half: Half) -> Mask { return Mask(stacks(half.near), stacks(half.far)); }
