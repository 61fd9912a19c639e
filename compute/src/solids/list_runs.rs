//! Lists the runs of rigid cells, in the order of their places.

use glam::UVec3;

use super::records::{Dispatch, IF_DUE, LONGEST_LINE, pass};
use crate::gpu::Work;
use crate::grid::{CHUNK_SIDE, tile_count};
use crate::{Module, Pass, wgsl};

/// A workgroup has no room for the threads of more.
const MOST_SECTIONS: u32 = 8;

pub(super) const MODULE: Module = wgsl!("list_runs.wgsl").with(|context, out| {
    out.constant("SECTIONS", sections_in_sheet(context.grid.size()));
});

pub(super) const COUNT: Pass = pass(&MODULE, "count_runs", Dispatch::Tiles.work());
pub(super) const ALLOT: Pass = pass(&MODULE, "allot_runs", IF_DUE);
pub(super) const PASS: Pass = pass(&MODULE, "main", Dispatch::Tiles.work());

/// Writes about how many runs each tile has in `tile_runs`, and changes nothing that lasts.
pub(super) const ESTIMATE: Pass =
    pass(&MODULE, "estimate_runs", Work::Groups(|context| context.groups_for_tiles(1)));

fn sections_in_sheet(size: UVec3) -> u32 {
    size.y.div_ceil(LONGEST_LINE).next_power_of_two().min(MOST_SECTIONS)
}

pub(super) fn section_count(size: UVec3) -> usize {
    tile_count(size) * CHUNK_SIDE as usize * sections_in_sheet(size) as usize
}
