//! The survey pass. Reads the cells of stirred pools and of cliffs, and lists the lines to spill.
//!
//! Lines run along `x` on one tick and `z` on the next. One is listed if a pool has a shore in it or
//! passes under a roof, or if a sliding powder has a cliff there. Finding those 32 cells at a time
//! leaves the spill's slow walks to the few lines that need them.

use super::clock::CLOCK;
use super::note::NOTES;
use super::wake::{POOLS, SPILL_FLAGS, Stirred};
use crate::gpu::{ListShape, Output, Pass, RANDOM, Share, WgslStruct, Work};
use crate::grid::{CHANGES, READ_CELLS};
use crate::materials::PHASES;
use crate::{Part, Shader, WorkList, wgsl, wgsl_struct};

pub(super) const PASS: Pass = Pass {
    outputs: |shop| {
        vec![Output::List(WorkList::new::<Line>(&shop.gpu, LINES, shop.grid.row_count()))]
    },
    ..Pass::new(&SHADER, Work::List(POOLS))
};

const SHADER: Shader = Shader {
    label: "survey",
    parts: &[
        READ_CELLS,
        CHANGES,
        CLOCK,
        RANDOM,
        PHASES,
        NOTES,
        SPILL_FLAGS,
        Part::Struct(Line::layout),
        Part::Struct(Stirred::layout),
        Part::Generated(|| POOLS.reader::<Stirred>() + &LINES.writer::<Line>()),
        wgsl!("survey.wgsl"),
    ],
};

pub(super) const LINES: ListShape = ListShape { name: "spill_lines", share: Share::Thread };

wgsl_struct! {
    /// A chunk's 32 cells along the tick's axis.
    pub(super) struct Line {
        /// The address of the first.
        origin: u32,
        /// Those at a shore, a mouth or a cliff.
        starts: u32,
    }
}
