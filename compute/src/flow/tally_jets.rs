//! Reads each jet's claims and the bids of the strata outside. Keeps as many claims as it has cells,
//! on gas that no pour can reach, and adds those on air to what its body must give up.

use super::bodies::BODIES;
use super::link_strata::LIPS;
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass { aliases: BODIES, ..Pass::new(&MODULE, Work::List(LIPS)) };

pub(super) const MODULE: Module = wgsl!("tally_jets.wgsl").with(|_, out| {
    out.list_reader::<u32>(LIPS);
});
