//! The passes that link the light probes. They read the probes and the masks, and write which
//! neighbours see each other, and from that how far light can run from each probe along each axis.

use zandbak_compute::gpu::Output;
use zandbak_compute::{Module, Pass, PassContext, wgsl};

use super::lists::FOR_EACH_PROBE;
use super::{GROUP_SIZE, probe_count};

pub(crate) const LINK: Pass = Pass { entry: "link_probes", outputs, ..MEASURE };
pub(crate) const MEASURE: Pass =
    Pass { entry: "measure_runs", ..Pass::new(&MODULE, FOR_EACH_PROBE) };

pub(super) const MODULE: Module = wgsl!("link.wgsl").with(|_, out| {
    out.constant("GROUP_SIZE", GROUP_SIZE);
});

fn outputs(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    vec![
        Output::Kept("links", gpu.storage::<u32>("probe links", probe_count(grid))),
        Output::Kept("runs", gpu.storage::<u32>("probe runs", 3 * probe_count(grid))),
    ]
}
