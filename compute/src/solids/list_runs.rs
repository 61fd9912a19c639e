//! Lists the runs of rigid cells, in the order of their places.

use super::records::{Dispatch, IF_DUE, pass};
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("list_runs.wgsl");

pub(super) const COUNT: Pass = pass(&MODULE, "count_runs", Dispatch::Tiles.work());
pub(super) const ALLOT: Pass = pass(&MODULE, "allot_runs", IF_DUE);
pub(super) const PASS: Pass = pass(&MODULE, "main", Dispatch::Tiles.work());

/// Writes about how many runs each tile has in `tile_runs`, and changes nothing that lasts.
pub(super) const ESTIMATE: Pass =
    pass(&MODULE, "estimate_runs", Work::Groups(|context| context.groups_for_tiles(1)));
