//! Reads the hops that were proposed. Finds where each comes down and how many grains go with it,
//! and claims that column. Nothing is written to the grid until the hop pass.

use super::hops::GIVERS;
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass::new(&MODULE, Work::List(GIVERS));

pub(super) const MODULE: Module = wgsl!("find_landings.wgsl").with(|_, out| {
    out.list_reader::<u32>(GIVERS);
});
