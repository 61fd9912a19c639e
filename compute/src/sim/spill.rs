//! The spill passes. Read the cells around pools and cliffs, and propose swaps that level them.
//!
//! Liquid that only moved to its neighbours would level by diffusion, and never rest. Here a survey
//! lists the lines, along `x` on one tick and `z` on the next, in which a pool has a shore or passes
//! under a roof, or a sliding powder has a cliff. A thread for each then follows the material, as far as it goes, to a cell that can
//! move down. Nothing is written to the grid until the swap pass.

use super::PHASES;
use super::clock::CLOCK;
use super::fall::Fall;
use super::note::NOTES;
use super::swap::CLAIMS;
use super::wake::{POOLS, SPILL_FLAGS, Stirred, Wake};
use crate::gpu::{ListShape, RANDOM, Share, WgslStruct, Workshop};
use crate::grid::{CHANGES, CHUNK_ROWS, READ_CELLS};
use crate::{Buffer, Commands, GpuError, Kernel, Part, Shader, WorkList, wgsl, wgsl_struct};

const SHARED: Part =
    Part::All(&[READ_CELLS, CHANGES, CLOCK, PHASES, SPILL_FLAGS, Part::Struct(Line::layout)]);

pub(super) const SURVEY: Shader = Shader {
    label: "survey",
    parts: &[
        SHARED,
        NOTES,
        Part::Struct(Stirred::layout),
        Part::Generated(|| POOLS.reader::<Stirred>() + &LINES.writer::<Line>()),
        wgsl!("survey.wgsl"),
    ],
};

pub(super) const SHADER: Shader = Shader {
    label: "spill",
    parts: &[
        SHARED,
        RANDOM,
        CLAIMS,
        Part::Struct(Swap::layout),
        Part::Generated(|| LINES.reader::<Line>() + &SWAPS.writer::<Swap>()),
        wgsl!("walk.wgsl"),
        wgsl!("siphon.wgsl"),
        wgsl!("slump.wgsl"),
        wgsl!("spill.wgsl"),
    ],
};

const LINES: ListShape = ListShape { name: "spill_lines", binding: 4, share: Share::Thread };
pub(super) const SWAPS: ListShape = ListShape { name: "proposed_swaps", binding: 5, ..LINES };

wgsl_struct! {
    /// A chunk's 32 cells along the tick's axis.
    struct Line {
        /// The address of the first.
        origin: u32,
        /// Those at a shore, a mouth or a cliff.
        starts: u32,
    }
}

wgsl_struct! {
    /// Cells from the top of a column of liquid, and the lighter ones that they change places with.
    pub(super) struct Swap {
        /// The address of the highest.
        donor: u32,
        /// The address of the first of the others, which lie along the tick's axis.
        receiver: u32,
        /// How many there are, signed by their direction.
        length: i32,
    }
}

pub(super) struct Spill {
    pub swaps: WorkList,
    pub claims: Buffer,
    pools: WorkList,
    lines: WorkList,
    survey: Kernel,
    propose: Kernel,
}

impl Spill {
    pub fn new(shop: &Workshop, wake: &Wake, fall: &Fall) -> Result<Self, GpuError> {
        // A line proposes at most one swap, so neither list can overflow.
        let line_count = shop.grid.chunk_count() * CHUNK_ROWS;
        let lines = WorkList::new::<Line>(&shop.gpu, LINES, line_count);
        let swaps = WorkList::new::<Swap>(&shop.gpu, SWAPS, line_count);
        let claims = super::swap::claims(shop);
        let bindings = [
            wake.pools.binding(),
            lines.binding(),
            swaps.binding(),
            ("spill_flags", wake.spill_flags.binding()),
            fall.binding(),
            ("claims", claims.binding()),
        ];
        let (survey, propose) =
            (shop.kernel(&SURVEY, "main", &bindings)?, shop.kernel(&SHADER, "main", &bindings)?);
        Ok(Self { swaps, claims, pools: wake.pools.clone(), lines, survey, propose })
    }

    pub fn clear(&self, commands: &mut Commands) {
        self.lines.clear(commands);
        self.swaps.clear(commands);
        commands.encoder.clear_buffer(&self.claims, 0, None);
    }

    pub fn run(&self, commands: &mut Commands) {
        self.survey.dispatch_over(commands, &self.pools);
        self.propose.dispatch_over(commands, &self.lines);
    }
}
