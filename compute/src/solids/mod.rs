//! Loose solids: finding what nothing holds, and moving it whole.
//!
//! Every eighth tick, if a solid has changed, a *survey* lists the runs of rigid cells, labels the pieces
//! that they make, and judges each body that no anchor holds. Every tick then moves the bodies that it set
//! going. docs/simulation.md tells the whole of it.

mod bail;
mod buoyancy;
mod chains;
mod crush;
mod enlist;
mod find_bodies;
mod find_contacts;
mod find_fronts;
mod forecast;
mod join_anchors;
mod join_runs;
mod judge;
mod list_runs;
mod list_strips;
mod matter;
mod measure;
mod note_seams;
mod plan_bailing;
mod probe;
mod records;
mod room;
mod shift;
mod steer;
mod wake_solids;
mod watch;

pub use forecast::{Forecast, Forecaster};
pub(crate) use records::{FIELDS, MODULES as RECORD_MODULES};
pub(crate) use room::{Room, runs_in};

use crate::{Module, PassContext, Task};

/// Ticks from one survey to the next. A change keeps a world awake for as long, so none is slept through.
const SURVEY_PERIOD: u32 = 8;

/// The solids' part of a tick. Between surveys, none has threads unless a body is on the move.
pub(crate) const TASK: Task = Task::If(
    |context| {
        context.may_hold(|state| context.materials.is_rigid(state)) || context.came_with(FIELDS)
    },
    &[
        Task::Clear(records::STRIPS.name),
        Task::Clear(records::FRONTS.name),
        Task::Clear(chains::WALKS.name),
        Task::If(
            PassContext::may_hold_liquid,
            &[Task::Clear(records::WET.name), Task::Clear(plan_bailing::BUCKETS.name)],
        ),
        Task::Every(
            SURVEY_PERIOD,
            &[Task::All(SURVEY), Task::Run(&enlist::PASS), Task::Run(&crush::PASS)],
        ),
        Task::Run(&steer::PASS),
        Task::Run(&list_strips::PASS),
        Task::Run(&probe::PASS),
        Task::Run(&find_fronts::PASS),
        Task::Run(&shift::PASS),
        chains::RESUME,
        Task::If(
            PassContext::may_hold_liquid,
            &[Task::Run(&plan_bailing::PASS), Task::Run(&bail::PASS)],
        ),
    ],
);

/// These change no cell. Those after `BEGIN_SURVEY` have no threads unless it found one due.
const SURVEY: &[Task] = &[
    Task::Run(&wake_solids::PASS),
    Task::Run(&watch::PASS),
    Task::Run(&steer::BEGIN_SURVEY),
    Task::Run(&note_seams::PASS),
    Task::Run(&list_runs::COUNT),
    Task::Run(&list_runs::ALLOT),
    Task::Run(&list_runs::PASS),
    Task::Run(&join_runs::JOIN_SLICES),
    Task::Run(&join_runs::MEASURE_SLICES),
    Task::Run(&join_runs::JOIN_BLOCKS),
    Task::Run(&join_anchors::PASS),
    Task::Run(&join_runs::LOAD_BLOCKS),
    Task::Run(&join_runs::JOIN_PIECES),
    Task::Run(&join_runs::LABEL_PIECES),
    Task::Run(&find_bodies::JOIN_STACKS),
    Task::Run(&find_bodies::NOMINATE),
    Task::Run(&find_bodies::NUMBER),
    Task::Run(&measure::PASS),
    Task::Run(&find_contacts::PASS),
    Task::Run(&buoyancy::GAUGE),
    Task::If(PassContext::may_hold_liquid, &[Task::Run(&buoyancy::DISPLACE)]),
    Task::Run(&judge::PASS),
];

pub(crate) const MODULES: &[Module] = &[
    bail::MODULE,
    buoyancy::MODULE,
    chains::MODULE,
    crush::MODULE,
    enlist::MODULE,
    find_bodies::MODULE,
    find_contacts::MODULE,
    find_fronts::MODULE,
    forecast::MODULE,
    join_anchors::MODULE,
    join_runs::MODULE,
    judge::MODULE,
    list_runs::MODULE,
    list_strips::MODULE,
    matter::MODULE,
    measure::MODULE,
    note_seams::MODULE,
    plan_bailing::MODULE,
    probe::MODULE,
    room::MODULE,
    shift::MODULE,
    steer::MODULE,
    wake_solids::MODULE,
    watch::MODULE,
];
