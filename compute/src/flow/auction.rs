//! Reads each body's surplus, and sorts the strata that could give way into a histogram, by how much
//! they would mind. A bin is also a list of its strata, so the few in one can be put in exact order.

use super::admit_tiles::{STRATA, reads};
use super::bodies::BODIES;
use crate::gpu::{ListShape, Output, Share, Work};
use crate::{Module, Pass, PassContext, wgsl};

pub(super) const ALLOT_BINS: Pass = Pass { entry: "allot_bins", outputs, ..PLACE_BIDS };
pub(super) const PLACE_BIDS: Pass =
    Pass { entry: "place_bids", aliases: BODIES, ..Pass::new(&MODULE, Work::List(STRATA)) };

pub(super) const MODULE: Module = wgsl!("auction.wgsl").with(|_, out| {
    reads(out).list_writer::<u32>(LARGE);
});

/// The bodies that have more than one bin.
pub(super) const LARGE: ListShape = ListShape { name: "large_bodies", share: Share::Groups(1) };

fn outputs(context: &PassContext) -> Vec<Output> {
    vec![Output::Scratch("bins_taken", context.gpu.storage::<u32>("bins taken", 1))]
}
