//! Reads the new strata and their neighbours. Writes their windows, and the state that the substeps
//! start from, and lists the gaps that have several liquids and the strata that may spill.

use super::admit_tiles::{STRATA, reads};
use crate::gpu::{ListShape, Share, Work};
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass::new(&MODULE, Work::List(STRATA));

pub(super) const MODULE: Module = wgsl!("link_strata.wgsl").with(|_, out| {
    reads(out).list_writer::<u32>(LAYERED).list_writer::<u32>(LIPS);
});

/// Each is the heaviest stratum of its gap.
pub(super) const LAYERED: ListShape = ListShape { name: "layered_gaps", share: Share::Thread };
/// Strata that have liquid, and a window over a drop or no floor.
pub(super) const LIPS: ListShape = ListShape { name: "lips", share: Share::Thread };
