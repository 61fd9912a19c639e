//! The pass that measures the rim. Reads the ground, the pools and the top cells along the world's edge,
//! and writes `rim`, for what is drawn outside that edge.

use glam::Vec3;
use zandbak_compute::gpu::{Output, Work};
use zandbak_compute::{Module, Pass, wgsl, wgsl_struct};

pub(crate) const PASS: Pass = Pass {
    entry: "measure_rim",
    outputs: |context| vec![Output::Kept("rim", context.gpu.storage::<Rim>("rim", 1))],
    ..Pass::new(&MODULE, Work::ONE_GROUP)
};

pub(super) const MODULE: Module = wgsl!("rim.wgsl");

/// The edge is measured in this many stretches. They go round from the origin, first along `x`.
pub(crate) const STRETCHES: usize = 64;

wgsl_struct! {
    pub(super) struct Rim {
        /// The landscape's.
        color: Vec3,
        /// Of the grains along the edge.
        mean_height: f32,
        /// The height of the glass that each stretch needs to hold its liquid, or 0.
        panes: [f32; STRETCHES],
    }
}
