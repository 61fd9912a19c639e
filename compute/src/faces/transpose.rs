//! The transpose pass. Reads the opaque masks of the chunks that are about to be merged, and writes
//! them transposed: faces across `x` merge along `z`, so they need masks whose bits run that way.

use super::merge::SOLID_TO_COUNT;
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass =
    Pass { entry: "transpose_masks", ..Pass::new(&MODULE, Work::List(SOLID_TO_COUNT)) };

pub(super) const MODULE: Module = wgsl!("transpose.wgsl").with(|_, out| {
    out.list_reader::<u32>(SOLID_TO_COUNT);
});
