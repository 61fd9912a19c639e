//! What is kept for each tile and each column: where its strata are, and enough of what it held to
//! tell when that changes. Whether liquid wakes thus depends on the cells, and not on dirty bits.

use glam::{UVec3, UVec4};

use crate::grid::{CHUNK_SIDE, tile_count};
use crate::{Field, Module, wgsl, wgsl_struct};

pub(super) const MODULE: Module = wgsl!("tiles.wgsl").with(|_, out| {
    out.structure::<Tile>().structure::<Column>();
    out.constant("TILE_COLUMNS", TILE_COLUMNS);
});

pub(super) const TILES: Field = Field::of::<Tile>("flow_tiles", tile_count).unhashed();
pub(super) const FLAGS: Field = Field::of::<u32>("flow_tile_flags", tile_count).unhashed();
pub(super) const COLUMNS: Field = Field::of::<Column>("flow_columns", column_count).unhashed();

pub(super) const TILE_COLUMNS: u32 = CHUNK_SIDE * CHUNK_SIDE;
pub(super) const SUBTILES: usize = 16;

wgsl_struct! {
    struct Tile {
        /// The liquids that have strata in it, its first stratum, its gaps and its subtiles; or zeros
        /// if it is not flowing. Its strata are by liquid, then by column, and then by height.
        layout_now: UVec4,
        /// The liquids that have landed in it, and those that have in it or next to it.
        pooled: u32,
        near: u32,
        /// Its gaps, when they were last counted.
        counted: u32,
        /// Its liquids, falling ones included.
        liquids: u32,
        /// The liquids that were pumped into it.
        pumped: u32,
        /// The subtiles in which liquid has landed, and those whose gaps were counted.
        pools: u32,
        subtiles: u32,
        /// The subtiles that have more than air over their stacks.
        other_gases: u32,
    }
}

wgsl_struct! {
    struct Column {
        /// A hash of its phases, over its flags.
        signature: u32,
        /// The range of its gaps within its tile, and what that was when the tile last flowed. They
        /// mean nothing outside the subtiles that were counted.
        gaps: u32,
        old_gaps: u32,
        /// What was pumped into it since the last step: see `pumps.wgsl`.
        pumping: u32,
    }
}

wgsl_struct! {
    /// A subtile that flows in this step.
    pub(super) struct Visit {
        /// Its tile's `Tile::layout_now`, in this step and the last.
        now: UVec4,
        was: UVec4,
        /// The `x` and `z` of its first column.
        corner: u32,
        is_pending: u32,
        liquids: u32,
        other_gases: u32,
    }
}

/// Those of all the tiles of a world of this size.
pub(super) fn column_count(size: UVec3) -> usize {
    tile_count(size) * TILE_COLUMNS as usize
}
