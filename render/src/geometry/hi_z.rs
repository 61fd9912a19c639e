//! The Hi-Z pass. Reads the near faces that were just drawn, and writes for each tile of the
//! image how far away its farthest pixel is. A mesh that is beyond that in all its tiles is hidden.
//!
//! It uses this frame alone, so that no image depends on an earlier one, and it reads the
//! visibility buffer because OpenGL cannot read a depth texture.

use zandbak_compute::gpu::{Output, Work};
use zandbak_compute::{Module, Pass, PassContext, wgsl};

pub(super) const PASS: Pass =
    Pass { entry: "build_hi_z", outputs, ..Pass::new(&MODULE, Work::Indirect("plan", 0)) };

pub(super) const MODULE: Module = wgsl!("hi_z.wgsl");
pub(super) const TILES: Module = wgsl!("tiles.wgsl").with(|_, out| {
    out.constant("TILE_SIDE", TILE_SIDE).constant("TILE_GROUP", 8_u32);
});

/// The variable that is given the solid layer of the visibility buffer.
pub(super) const OCCLUDERS: &str = "occluders";

const TILE_SIDE: u32 = 16;

/// It has room for the largest image that the device can draw.
fn outputs(PassContext { gpu, .. }: &PassContext) -> Vec<Output> {
    let tiles = gpu.device.limits().max_texture_dimension_2d.div_ceil(TILE_SIDE).pow(2);
    vec![Output::Kept("hi_z", gpu.storage::<f32>("hi z", tiles as usize))]
}
