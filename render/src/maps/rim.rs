//! The pass that measures the rim. Reads the ground and the top cells along the world's edge, and
//! writes `rim`, from which the landscape learns how to meet that edge.

use glam::{Vec3, Vec4};
use zandbak_compute::gpu::{Output, Work};
use zandbak_compute::{Module, Pass, wgsl, wgsl_struct};

pub(crate) const PASS: Pass = Pass {
    entry: "measure_rim",
    outputs: |context| vec![Output::Kept("rim", context.gpu.storage::<Rim>("rim", 1))],
    ..Pass::new(&MODULE, Work::Groups(|_| [1; 3]))
};

pub(super) const MODULE: Module = wgsl!("rim.wgsl");
pub(super) const EDGE: Module = wgsl!("edge.wgsl").with(|_, out| {
    out.structure::<Rim>().constant("RIM_SAMPLES", RIM_SAMPLES as u32);
});

const RIM_SAMPLES: usize = 256;

wgsl_struct! {
    struct Rim {
        color: Vec3,
        mean_height: f32,
        /// Around the edge: the ground's slope, its height, and the mean height nearby.
        samples: [Vec4; RIM_SAMPLES],
    }
}
