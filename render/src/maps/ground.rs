//! The ground pass: a smooth surface through the tops of the columns that stand on the floor.
//!
//! Reads the masks of dirty columns, and writes a height and a slope for each place. A plain blur
//! would round the crests off as it removed the steps, so each step of this one keeps the surface
//! within a cell of the true tops.

use glam::{IVec2, Vec3Swizzles};
use wgpu::TextureFormat::{self, Rgba8Unorm, Rgba16Float};
use zandbak_compute::gpu::{Output, Work};
use zandbak_compute::{Module, Pass, PassContext, Task, wgsl};

use super::dirty::COLUMNS;

pub(crate) const FIND: Pass = Pass { outputs, ..step("find_ground", &[("smoother", "tops")]) };
#[rustfmt::skip]
pub(crate) const SMOOTH: Task = Task::All(&[
    Task::Run(&smooth(&[("stride", "stride_7"), ("rougher", "tops"), ("smoother", "heights_1")])),
    Task::Run(&smooth(&[("stride", "stride_4"), ("rougher", "heights_1"), ("smoother", "heights_2")])),
    Task::Run(&smooth(&[("stride", "stride_3"), ("rougher", "heights_2"), ("smoother", "heights_3")])),
    Task::Run(&smooth(&[("stride", "stride_2"), ("rougher", "heights_3"), ("smoother", "heights_4")])),
    Task::Run(&smooth(&[("stride", "stride_1"), ("rougher", "heights_4"), ("smoother", "heights_5")])),
    Task::Run(&smooth(&[("stride", "stride_1"), ("rougher", "heights_5"), ("smoother", "heights_6")])),
]);
pub(crate) const DENT: Pass =
    step("dent_ground", &[("rougher", "heights_6"), ("smoother", "dented")]);
pub(crate) const MAP: Pass = step("map_ground", &[("rougher", "dented")]);

pub(super) const MODULE: Module = wgsl!("ground.wgsl").with(|_, out| {
    out.list_reader::<IVec2>(COLUMNS);
});

/// Those of [`SMOOTH`] must together reach less than a chunk, which is how far around a change is redone.
const STRIDES: [(&str, i32); 5] =
    [("stride_7", 7), ("stride_4", 4), ("stride_3", 3), ("stride_2", 2), ("stride_1", 1)];
/// Each step has heights of its own, so that a column can be redone beside ones that are not.
const HEIGHTS: [&str; 8] = [
    "tops",
    "heights_1",
    "heights_2",
    "heights_3",
    "heights_4",
    "heights_5",
    "heights_6",
    "dented",
];

type Aliases = &'static [(&'static str, &'static str)];

const fn step(entry: &'static str, aliases: Aliases) -> Pass {
    Pass { entry, aliases, ..Pass::new(&MODULE, Work::List(COLUMNS)) }
}

const fn smooth(aliases: Aliases) -> Pass {
    step("smooth_ground", aliases)
}

fn outputs(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    let places = grid.size().xz().element_product() as usize;
    let heights = HEIGHTS.map(|name| (name, gpu.storage::<f32>(&format!("ground {name}"), places)));
    let strides = STRIDES.map(|(name, stride)| (name, gpu.uniform("ground stride", &stride)));
    let loose = ("loose_tops", gpu.storage::<f32>("loose tops", places));
    let buffers = heights.into_iter().chain(strides).chain([loose]);
    buffers.map(|(name, buffer)| Output::Kept(name, buffer)).collect()
}

/// The heights and slopes; and the pits in red, the bumps in green, and in blue the coverage of what is loose.
pub(super) const MAPS: [(&str, TextureFormat); 2] =
    [("ground", Rgba16Float), ("ground_marks", Rgba8Unorm)];
