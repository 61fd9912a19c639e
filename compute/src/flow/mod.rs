//! Liquids that have landed: the shallow-water equations, and whole cells that follow them.
//!
//! A smooth depth flows between the gaps of neighbouring columns, with momentum and under pressure.
//! Each connected body then deals its own top cells to the places that the smooth depth covers best.
//! So no cell is made or lost, and liquid gets through a full pipe with no walk along it.
//! `strata.wgsl` draws the terms, and docs/simulation.md tells the whole of it.

mod admit_tiles;
mod advance;
mod auction;
mod bodies;
mod claim_jets;
mod count_gaps;
mod cover_holes;
mod find_cut;
mod find_strata;
mod jets;
mod join_bodies;
mod link_strata;
mod liquids;
mod pour;
mod pumps;
mod room;
mod settle;
mod spill;
mod strata;
mod stratify;
mod surface;
mod tally_bodies;
mod tally_jets;
mod tiles;
mod transpose_phases;
mod wake_tiles;

pub(crate) use room::Room;
pub(crate) use strata::STEP_TICKS;
pub(crate) use wake_tiles::STIRRED;

use crate::{Field, Module, PassContext, Task, wgsl};

/// The flow's part of a tick.
pub(crate) const TASK: Task = Task::If(
    |context| context.may_hold_liquid() || context.came_with(FIELDS),
    &[Task::Every(strata::STEP_TICKS, STEP)],
);

const STEP: &[Task] = &[
    Task::Run(&wake_tiles::PASS),
    Task::Run(&transpose_phases::PASS),
    Task::Run(&count_gaps::PASS),
    Task::Run(&admit_tiles::PASS),
    Task::Run(&find_strata::PASS),
    Task::Run(&link_strata::PASS),
    STRATIFY,
    Task::Repeat(|_| strata::STEP_TICKS * strata::SUBSTEPS / 2, TWO_SUBSTEPS),
    Task::Run(&join_bodies::SEED),
    Task::Run(&join_bodies::PASS),
    Task::Run(&cover_holes::PASS),
    Task::Run(&tally_bodies::PASS),
    Task::Run(&claim_jets::PASS),
    Task::Run(&tally_jets::PASS),
    Task::Run(&auction::ALLOT_BINS),
    Task::Run(&auction::PLACE_BIDS),
    Task::Run(&find_cut::PASS),
    Task::Run(&settle::PASS),
    Task::Run(&pour::ON_TOP),
    Task::Run(&pour::WITHIN),
    Task::Run(&spill::PASS),
];

const TWO_SUBSTEPS: &[Task] = &[
    Task::Run(&advance::TO_NEXT),
    Task::If(may_be_layered, &[Task::Run(&stratify::NEXT)]),
    Task::Run(&advance::BACK),
    STRATIFY,
];

const STRATIFY: Task = Task::If(may_be_layered, &[Task::Run(&stratify::PASS)]);

pub(crate) const FIELDS: &[Field] = &[
    strata::STATE,
    room::REQUEST,
    tiles::TILES,
    tiles::FLAGS,
    tiles::COLUMNS,
    surface::SURFACES,
    pumps::PUMPS,
];

/// Those that other passes use, which every simulation has, with liquid or without.
pub(crate) const SHARED_FIELDS: [Field; 2] = [surface::SURFACES, pumps::PUMPS];

pub(crate) const MODULES: &[Module] = &[
    wgsl!("downpipes.wgsl"),
    wgsl!("dozing.wgsl"),
    wgsl!("level.wgsl").with(|_, out| {
        out.constant("GRAVITY_IN_CELLS", crate::units::GRAVITY as f32);
    }),
    wgsl!("lift.wgsl"),
    wgsl!("nozzles.wgsl"),
    wgsl!("records.wgsl"),
    wgsl!("stack.wgsl"),
    wgsl!("subtiles.wgsl"),
    wgsl!("windows.wgsl"),
    admit_tiles::MODULE,
    advance::MODULE,
    auction::MODULE,
    bodies::MODULE,
    claim_jets::MODULE,
    count_gaps::MODULE,
    cover_holes::MODULE,
    find_cut::MODULE,
    find_strata::MODULE,
    jets::MODULE,
    join_bodies::MODULE,
    link_strata::MODULE,
    liquids::MODULE,
    pour::INSERT,
    pour::MODULE,
    pumps::MODULE,
    room::MODULE,
    settle::MODULE,
    spill::MODULE,
    strata::MODULE,
    stratify::MODULE,
    surface::MODULE,
    tally_bodies::MODULE,
    tally_jets::MODULE,
    tiles::MODULE,
    transpose_phases::MASKS,
    transpose_phases::MODULE,
    wake_tiles::MODULE,
];

/// A set of liquids can hold more than the cells show: past 32 of them, or in a world that was saved
/// just as one had gone.
fn may_be_layered(context: &PassContext) -> bool {
    let held = context.grid.contents();
    let liquids =
        liquids::by_rank(&context.materials).filter(|state| held.contains(state.codes.start));
    liquids.count() > 1
        || liquids::by_rank(&context.materials).count() > 32
        || context.came_with(FIELDS)
}
