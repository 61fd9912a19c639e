//! Moves the liquid that a sinking body has got on it to the surface around it.

use super::plan_bailing::{BUCKETS, Bucket};
use super::records::pass;
use crate::gpu::Work;
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("bail.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
    out.list_reader::<Bucket>(BUCKETS);
});

pub(super) const PASS: Pass = pass(&MODULE, "main", Work::List(BUCKETS));
