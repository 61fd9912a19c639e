//! Reads each large body's histogram, and finds the bin in which its surplus runs out.

use super::auction::LARGE;
use super::bodies::BODIES;
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass { aliases: BODIES, ..Pass::new(&MODULE, Work::List(LARGE)) };

pub(super) const MODULE: Module = wgsl!("find_cut.wgsl").with(|_, out| {
    out.list_reader::<u32>(LARGE);
});
