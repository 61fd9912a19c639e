//! How large a world can be.

use glam::UVec3;

use super::addressing::chunks_in;
use super::{CHUNK_SIDE, format};
use crate::gpu::largest_buffer;
use crate::{Gpu, GpuError};

/// The longest side of a world. It bounds the loops that walk across one.
pub const MAX_SIDE: u32 = 16_384;
/// The most chunks in a world: one dispatch takes no more workgroups along an axis.
pub const MAX_CHUNKS: u64 = 65_535;
const CHUNK_BYTES: u64 = format::NARROW_CHUNK_BYTES as u64;

fn largest_grid_bytes(limits: Option<&wgpu::Limits>) -> u64 {
    limits.map_or(u64::MAX, largest_buffer).min(MAX_CHUNKS * CHUNK_BYTES)
}

/// The side of the largest cubic world within these limits.
pub fn largest_side(limits: &wgpu::Limits) -> u32 {
    cube_side(largest_grid_bytes(Some(limits)))
}

fn cube_side(bytes: u64) -> u32 {
    (1_u64..).take_while(|chunks| chunks.pow(3) * CHUNK_BYTES <= bytes).count() as u32 * CHUNK_SIDE
}

/// Refuses a world that `gpu` cannot hold or, without one, that no adapter can. Call it before
/// taking memory for the cells.
pub fn check_size(size: UVec3, gpu: Option<&Gpu>) -> Result<(), GpuError> {
    if size.min_element() == 0 || size.max_element() > MAX_SIDE {
        return Err(beyond_limit(
            size,
            format!("cannot be made: each side must be from 1 to {MAX_SIDE}"),
        ));
    }
    let needed = u64::from(chunks_in(size).element_product()) * CHUNK_BYTES;
    let limit = largest_grid_bytes(gpu.map(|gpu| gpu.device.limits()).as_ref());
    if needed > limit {
        let holder = gpu.map_or("Zandbak".into(), Gpu::name);
        let (needed, side, limit) = (needed.div_ceil(1 << 20), cube_side(limit), limit >> 20);
        let problem = format!(
            "is too large: it needs a buffer of {needed} MiB, and {holder} holds {limit} MiB, \
             enough for {side}x{side}x{side}"
        );
        return Err(beyond_limit(size, problem));
    }
    Ok(())
}

pub(super) fn beyond_limit(UVec3 { x, y, z }: UVec3, problem: impl std::fmt::Display) -> GpuError {
    GpuError::BeyondLimit(format!("a world of {x}x{y}x{z} cells {problem}"))
}
