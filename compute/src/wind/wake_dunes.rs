//! Reads the tiles' thresholds. If the wind passes any, it gives the dunes' passes a thread for every
//! column and every line, and keeps the world awake. Their lists have a count and no items.

use super::saltate::Stream;
use crate::gpu::{ListShape, Output, Share, Work};
use crate::{Module, Pass, WorkList, wgsl};

pub(super) const PASS: Pass = Pass {
    outputs: |context| {
        [COLUMNS, LINES].map(|it| Output::List(WorkList::new::<u32>(&context.gpu, it, 1))).into()
    },
    ..Pass::new(&MODULE, Work::ONE_GROUP)
};

pub(super) const MODULE: Module = wgsl!("wake_dunes.wgsl").with(|_, out| {
    out.list_writer::<u32>(COLUMNS).list_writer::<u32>(LINES).structure::<Stream>();
});

pub(super) const COLUMNS: ListShape = ListShape { name: "blown_columns", share: Share::Thread };
pub(super) const LINES: ListShape = ListShape { name: "blown_lines", share: Share::Thread };
