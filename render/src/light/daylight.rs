//! The daylight pass. Reads the sun's height, and writes `daylight`, the hour's palette. It is one
//! thread of a shader, so that the day's colours can be tuned in a running window.

use glam::Vec4;
use wgpu::BufferUsages;
use zandbak_compute::gpu::{Output, WgslType, Work};
use zandbak_compute::{Module, Pass, PassContext, wgsl, wgsl_struct};

pub(crate) const PASS: Pass =
    Pass { entry: "mix_daylight", outputs, ..Pass::new(&MODULE, Work::ONE_GROUP) };

pub(super) const MODULE: Module = wgsl!("daylight.wgsl").with(|_, out| {
    out.structure::<Daylight>();
});

wgsl_struct! {
    /// The hour's palette, which the daylight pass mixes.
    struct Daylight {
        /// The light of the sun or the moon, and in `w` how far into the night it is.
        key: Vec4,
        zenith: Vec4,
        horizon: Vec4,
        /// What the sky adds around the sun.
        glow: Vec4,
        /// The light from the whole sky, and from the sand.
        fill: Vec4,
        bounce: Vec4,
        cloud: Vec4,
    }
}

fn outputs(context: &PassContext) -> Vec<Output> {
    let (layout, bytes) = (Daylight::declaration() + &Daylight::name(), size_of::<Daylight>());
    let usage = BufferUsages::STORAGE | BufferUsages::UNIFORM;
    vec![Output::Kept("daylight", context.gpu.buffer("daylight", layout, bytes as u64, usage))]
}
