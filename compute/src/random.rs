//! Stateless randomness on the host: the same inputs give the same bits on every machine.

use glam::UVec3;

/// Mixes every bit of `value` into every bit of the result.
#[inline]
pub fn hash(value: u32) -> u32 {
    let x = (value ^ (value >> 16)).wrapping_mul(0x21f0_aaad);
    let x = (x ^ (x >> 15)).wrapping_mul(0x735a_2d97);
    x ^ (x >> 15)
}

/// Random bits for one cell.
#[inline]
pub fn hash_cell(cell: UVec3, salt: u32) -> u32 {
    hash(hash(hash(cell.y ^ salt) ^ cell.z) ^ cell.x)
}

/// Random bits for one tick of a seeded world.
pub fn salt(seed: u64, tick: u64) -> u32 {
    let words = [seed as u32, (seed >> 32) as u32, tick as u32, (tick >> 32) as u32];
    words.into_iter().fold(0x9e37_79b9, |salt, word| hash(salt ^ word).wrapping_add(1))
}

/// The shade, from 0 to 3, of a cell that was there when its world began.
#[inline]
pub fn first_shade(cell: UVec3) -> u8 {
    (hash_cell(cell, 0x5eed) >> 30) as u8
}
