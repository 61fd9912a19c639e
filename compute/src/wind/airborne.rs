//! Blows along the gases and the falling grains that are under the open sky.
//!
//! On one step all go by the same offset, into empty cells, so no two can meet and nothing is claimed.
//! What is slower than the wind goes on fewer of the steps.

use glam::{IVec3, UVec2};

use super::wake_wind::CHUNKS;
use crate::flight::READS_FLYERS;
use crate::gpu::{ListShape, Output, Share, Work};
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, PassContext, WorkList, wgsl};

pub(super) const FIND: Pass = Pass {
    outputs: |PassContext { gpu, grid, .. }| {
        vec![Output::List(WorkList::new::<UVec2>(gpu, ROWS, grid.row_count()))]
    },
    ..Pass::new(&FIND_MODULE, Work::List(CHUNKS))
};

pub(super) const BLOW: Pass = Pass::new(&BLOW_MODULE, Work::List(ROWS));

pub(super) const FIND_MODULE: Module =
    wgsl!("find_airborne.wgsl").enabling(&[READS_FLYERS]).with(|_, out| {
        out.list_reader::<IVec3>(CHUNKS).list_writer::<UVec2>(ROWS);
    });

pub(super) const BLOW_MODULE: Module =
    wgsl!("blow_airborne.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
        out.list_reader::<UVec2>(ROWS);
    });

/// The `number_of` a row's first cell, and the mask of those that go.
const ROWS: ListShape = ListShape { name: "airborne_rows", share: Share::Thread };
