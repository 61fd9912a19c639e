//! Reads what each stratum was dealt, and puts those cells into its column or takes them out.

use super::admit_tiles::STRATA;
use crate::gpu::Work;
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass::new(&MODULE, Work::List(STRATA));

pub(super) const MODULE: Module = wgsl!("pour.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
    out.list_reader::<u32>(STRATA);
});
