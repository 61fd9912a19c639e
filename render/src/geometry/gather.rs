//! The gather pass, once for each stage. Reads the pool's quads of the meshes that culling kept, and writes
//! them to one list as world quads, so that one draw takes them all and needs no optional feature.

use zandbak_compute::gpu::Work;
use zandbak_compute::{Module, Pass, wgsl};

use super::stage::DRAWN_CHUNKS;

pub(super) const PASS: Pass =
    Pass { entry: "gather_quads", ..Pass::new(&MODULE, Work::List(DRAWN_CHUNKS)) };

pub(super) const MODULE: Module = wgsl!("gather.wgsl").with(|_, out| {
    out.list_reader::<u32>(DRAWN_CHUNKS);
});
