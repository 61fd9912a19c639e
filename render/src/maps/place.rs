//! The pass that places the light probes. Reads the masks and cells of the chunks that have changed since it
//! last ran, and writes each block's probe: where it stands, and the light that starts from it.
//!
//! A probe at the very middle of its block would be buried in any floor or wall that passes there.

use glam::Vec3;
use zandbak_compute::gpu::Output;
use zandbak_compute::{Module, Pass, PassContext, wgsl, wgsl_struct};

use super::lists::FOR_EACH_PROBE;
use super::{GROUP_SIZE, probe_count};

pub(crate) const PASS: Pass =
    Pass { entry: "place_probes", outputs, ..Pass::new(&MODULE, FOR_EACH_PROBE) };

pub(super) const MODULE: Module = wgsl!("place.wgsl").with(|_, out| {
    out.constant("GROUP_SIZE", GROUP_SIZE);
});
pub(super) const PROBES: Module = wgsl!("probes.wgsl").with(|_, out| {
    out.structure::<Probe>();
});

wgsl_struct! {
    struct Probe {
        emitted: Vec3,
        /// See `probes.wgsl`.
        state: u32,
    }
}

fn outputs(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    vec![Output::Kept("probes", gpu.storage::<Probe>("light probes", probe_count(grid)))]
}
