// Each state of a material that is a liquid has a rank, from the heaviest. A set of liquids is a word
// with the bit `rank % 32` for each, so past 32 it may hold some that are not there.
// From Rust: Liquid, LIQUID_COUNT, liquid_of, rank_of, density_of, liquids_in, is_other_gas.

import package::bits::rotate;

fn set_of(rank: u32) -> u32 { return 1u << (rank % 32u); }

// How many liquids of a set are heavier than this one.
fn count_before(liquids: u32, rank: u32) -> u32 {
    return countOneBits(liquids) * (rank / 32u) + countOneBits(liquids & (set_of(rank) - 1u));
}

fn count_of(liquids: u32) -> u32 { return count_before(liquids, LIQUID_COUNT); }

// The first rank in a set that is not empty, from this one on.
fn next_rank(liquids: u32, rank: u32) -> u32 { return rank + countTrailingZeros(rotate(liquids, 32u - rank % 32u)); }

fn is_one_liquid(liquids: u32) -> bool { return count_of(liquids) <= 1u; }
