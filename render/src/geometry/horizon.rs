//! The horizon pass. Reads the near faces that were just drawn, and writes for each tile of the
//! image how far away its farthest pixel is. A mesh that is beyond that in all its tiles is hidden.
//!
//! It uses this frame alone, so that no image depends on an earlier one, and it reads the
//! visibility buffer because OpenGL cannot read a depth texture.

use zandbak_compute::{Part, Shader, part, wgsl_constants};

use super::lens::LENS;

pub(super) const SHADER: Shader =
    Shader { label: "find horizon", parts: &[LENS, TILES, part!("horizon.wgsl")] };

/// The sizes of tiles, and `tiles_in_view`.
pub(super) const TILES: Part = Part::All(&[
    wgsl_constants!(TILE_SIDE: u32 = TILE_SIDE, TILE_GROUP: u32 = 8),
    part!("tiles.wgsl"),
]);

const TILE_SIDE: u32 = 16;

/// The tiles in the largest image that a device with these limits can draw.
pub(super) fn most_tiles(limits: &wgpu::Limits) -> usize {
    limits.max_texture_dimension_2d.div_ceil(TILE_SIDE).pow(2) as usize
}
