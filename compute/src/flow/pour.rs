//! Reads what each stratum was dealt, and puts those cells into its column or takes them out.
//!
//! Most need only set the cells at the top of their stack, which they know without reading them. They
//! list the rest for a second pass.

use super::admit_tiles::{STRATA, reads};
use crate::gpu::{ListShape, Share, Work};
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

pub(super) const ON_TOP: Pass = Pass::new(&MODULE, Work::List(STRATA));
pub(super) const WITHIN: Pass = Pass::new(&INSERT, Work::List(COVERED));

pub(super) const MODULE: Module = wgsl!("pour.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
    reads(out).list_writer::<u32>(COVERED);
});
pub(super) const INSERT: Module =
    wgsl!("pour_within.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
        out.list_reader::<u32>(COVERED);
    });

/// The strata that must move other cells to gain or lose their own.
pub(super) const COVERED: ListShape = ListShape { name: "covered_strata", share: Share::Thread };
