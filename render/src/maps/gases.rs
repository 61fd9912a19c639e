//! The pass that maps the gases. Reads the cells of gassy chunks, and writes the mean body and glow
//! of each block, because a march needs a volume that it can filter.

use zandbak_compute::gpu::Work;
use zandbak_compute::{Module, Pass, wgsl};

use super::GROUP_SIZE;
use super::lists::GASSY_CHUNKS;

pub(crate) const PASS: Pass =
    Pass { entry: "map_gases", ..Pass::new(&MODULE, Work::List(GASSY_CHUNKS)) };

pub(super) const MODULE: Module = wgsl!("gases.wgsl").with(|_, out| {
    out.constant("GROUP_SIZE", GROUP_SIZE);
});
