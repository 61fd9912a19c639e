//! Blasts, which throw what is loose and break what is not too hard.
//!
//! The world is cut into *bins* of 8³ cells. Charges add up in their bins and pool with those near by,
//! so a keg goes off as one blast. Each bin in reach then heeds the blast that reaches deepest into it.
//!
//! | pass | reads | writes |
//! |---|---|---|
//! | `list_charges` | The charges | The bins that have any |
//! | `spread` | Those and their neighbours | Each one's blast, and the bins that it reaches |
//! | `strike` | Their cells, and a ray from each to the blast | The cells that are struck |
//! | `scatter` | Those | Rubble, and launches |

pub(crate) mod breakage;
mod charge;

use glam::{IVec3, UVec3, UVec4};

pub use charge::Blast;

use crate::gpu::{ListShape, Output, Share, Work};
use crate::grid::{WRITES_CELLS, chunks_in};
use crate::{Field, Module, Pass, PassContext, Task, WorkList, wgsl, wgsl_struct};

/// The blasts' part of a tick, after the rules and before the flight.
pub(crate) const TASK: Task = Task::If(is_needed, PASSES);

pub(crate) const PASSES: &[Task] = &[
    Task::Run(&Pass { outputs, ..Pass::new(&LIST, Work::ONE_GROUP) }),
    Task::Run(&Pass::new(&SPREAD, Work::List(CHARGED))),
    Task::Run(&Pass::new(&STRIKE, Work::List(REACHED))),
    Task::Run(&Pass::new(&SCATTER, Work::List(REACHED))),
];

/// The strongest of each tick and each edit, for the picture and the beests. A new one replaces the oldest.
pub(crate) const RECENT: Field = Field::of::<RecentBlast>("recent_blasts", |_| RecentBlast::KEPT);

pub(crate) const MODULES: &[Module] =
    &[BINS, LIST, SPREAD, STRIKE, SCATTER, breakage::MODULE, charge::MODULE];

const BINS: Module = wgsl!("bins.wgsl").with(|_, out| {
    out.constant("BIN_THREADS", BIN_THREADS as u32);
});
const LIST: Module = wgsl!("list_charges.wgsl").with(|_, out| {
    out.list_writer::<u32>(CHARGED);
});
const SPREAD: Module = wgsl!("spread.wgsl").with(|_, out| {
    out.list_reader::<u32>(CHARGED).list_writer::<u32>(REACHED);
});
const STRIKE: Module = wgsl!("strike.wgsl").with(|_, out| {
    out.list_reader::<u32>(REACHED).structure::<RecentBlast>();
});
const SCATTER: Module = wgsl!("scatter.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
    out.list_reader::<u32>(REACHED);
});

/// Lists of bins, each of which counts as `BIN_THREADS` items.
const CHARGED: ListShape = ListShape { name: "charged_bins", share: Share::Thread };
const REACHED: ListShape = ListShape { name: "reached_bins", ..CHARGED };

const BIN_SIDE: u32 = 8;
const BIN_THREADS: usize = 16;
/// The size of a `Bin` in `bins.wgsl`, whose atomic has no type here.
const BIN_VECTORS: usize = 3 + BIN_THREADS / 4;

wgsl_struct! {
    /// A blast that has gone off.
    pub struct RecentBlast {
        /// Its middle.
        pub at: IVec3,
        /// In whole cells. It is 0 in a record that is not in use.
        pub radius: u32,
        /// The low bits of the first tick after it.
        pub tick: u32,
        /// In what a [`crate::ground::StreamGauge`] gives: 1 if a solid is in the way.
        pub is_shielded: u32,
        padding: [u32; 2],
    }
}

impl From<RecentBlast> for Blast {
    fn from(RecentBlast { at, radius, .. }: RecentBlast) -> Self {
        Self { at, radius: radius.into() }
    }
}

/// Whether a rule can set one off.
pub(crate) fn is_needed(context: &PassContext) -> bool {
    context.may_trigger(|trigger| trigger.blast.is_some())
}

fn bins_in(size: UVec3) -> UVec3 {
    chunks_in(size) * (crate::grid::CHUNK_SIDE / BIN_SIDE)
}

fn outputs(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    let bins = bins_in(grid.size()).element_product() as usize;
    vec![
        Output::Kept("charges", gpu.storage::<UVec4>("charges", 1 + bins)),
        Output::Kept("bins", gpu.storage::<UVec4>("blast bins", bins * BIN_VECTORS)),
        Output::List(WorkList::new::<u32>(gpu, CHARGED, bins)),
        Output::List(WorkList::new::<u32>(gpu, REACHED, bins)),
    ]
}

impl RecentBlast {
    /// How many a world keeps.
    pub const KEPT: usize = 32;
}
