//! Labels the pieces that runs make, and finds the necks on the way.

use super::records::{EACH_RUN, EDGES, SPLICES, TOUCHED, pass};
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("join_runs.wgsl").with(|_, out| {
    out.list_writer::<u32>(EDGES).list_writer::<u32>(TOUCHED);
    out.list_writer::<u32>(SPLICES).list_reader::<u32>(SPLICES);
});

pub(super) const JOIN_SLICES: Pass = pass(&MODULE, "join_slices", EACH_RUN);
pub(super) const MEASURE_SLICES: Pass = pass(&MODULE, "measure_slices", EACH_RUN);
pub(super) const JOIN_BLOCKS: Pass = pass(&MODULE, "join_blocks", EACH_RUN);
pub(super) const LOAD_BLOCKS: Pass = pass(&MODULE, "load_blocks", EACH_RUN);
pub(super) const JOIN_PIECES: Pass = pass(&MODULE, "join_pieces", Work::List(SPLICES));
pub(super) const LABEL_PIECES: Pass = pass(&MODULE, "label_pieces", EACH_RUN);
