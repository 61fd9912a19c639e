//! The hop pass. Makes the hops that won their claims, by swapping grains with fluid cells.

use super::hops::GIVERS;
use crate::gpu::Work;
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass::new(&MODULE, Work::List(GIVERS));

pub(super) const MODULE: Module = wgsl!("hop.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
    out.list_reader::<u32>(GIVERS);
});
