//! Loose solids: finding what nothing holds, and moving it whole.
//!
//! Every eighth tick, if a solid has changed, a *survey* lists the runs of rigid cells, labels the pieces
//! that they make, and judges each body that no anchor holds. Every tick then moves the bodies that it set
//! going. docs/solids.md tells the whole of it.

mod forecast;
mod matter;
mod records;

pub use forecast::{Forecast, Forecaster};
use glam::IVec3;
use records::Dispatch;
pub(crate) use records::FIELDS;

use crate::gpu::{ListShape, Share, Work};
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, PassContext, Phase, Task, wgsl};

/// Ticks from one survey to the next. A change keeps a world awake for as long, so none is slept through.
const SURVEY_PERIOD: u32 = 8;

/// One entry point of a module. The flow has the nodes of that name.
const fn pass(module: &'static Module, entry: &'static str, work: Work<PassContext>) -> Pass {
    Pass { entry, aliases: &[("nodes", "solid_nodes")], ..Pass::new(module, work) }
}

const ONE_GROUP: Work<PassContext> = Work::Groups(|_| [1; 3]);
const EACH_RUN: Work<PassContext> = Dispatch::Runs.work();

/// The solids' part of a tick.
pub(crate) const TASK: Task = Task::If(
    |context| {
        context.may_hold(|state| matter::is_rigid(context, state)) || context.came_with(FIELDS)
    },
    &[
        Task::Every(
            SURVEY_PERIOD,
            &[Task::All(SURVEY), Task::Run(&pass(&ENLIST, "main", EACH_RUN))],
        ),
        Task::Run(&STEERING),
        Task::If(
            |context| context.may_hold(|state| state.traits.phase == Phase::Liquid),
            &[
                Task::Run(&pass(&BAIL, "plan_bailing", Dispatch::Bailers.work())),
                Task::Run(&pass(&BAIL, "main", Dispatch::Bailers.work())),
            ],
        ),
        Task::Run(&PROBING),
        Task::Run(&pass(&SHIFT, "main", Dispatch::Cells.work())),
    ],
);

const STEERING: Pass = Pass { outputs: records::claims, ..pass(&STEER, "main", ONE_GROUP) };
const PROBING: Pass = pass(&PROBE, "main", Dispatch::Cells.work());

/// It changes no cell.
const SURVEY: &[Task] = &[
    Task::Run(&Pass {
        outputs: |context| vec![context.chunk_list::<IVec3>(CHANGED)],
        ..Pass::new(&WAKE, Work::Groups(|context| context.groups_for_chunks(1, records::RUN_GROUP)))
    }),
    Task::Run(&Pass { outputs: records::lasting, ..Pass::new(&WATCH, Work::List(CHANGED)) }),
    Task::Run(&pass(&STEER, "begin_survey", ONE_GROUP)),
    Task::Run(&pass(&NOTE_SEAMS, "keep_seams", Dispatch::OldSeams.work())),
    Task::Run(&pass(&NOTE_SEAMS, "main", Dispatch::Movers.work())),
    Task::Run(&pass(&NOTE_SEAMS, "store_seams", ONE_GROUP)),
    Task::Run(&pass(&LIST_RUNS, "count_runs", Dispatch::Tiles.work())),
    Task::Run(&pass(&LIST_RUNS, "allot_runs", ONE_GROUP)),
    Task::Run(&pass(&LIST_RUNS, "main", Dispatch::Tiles.work())),
    Task::Run(&pass(&JOIN_RUNS, "join_slices", EACH_RUN)),
    Task::Run(&pass(&JOIN_RUNS, "measure_slices", EACH_RUN)),
    Task::Run(&pass(&JOIN_RUNS, "join_blocks", EACH_RUN)),
    Task::Run(&pass(&JOIN_RUNS, "load_blocks", EACH_RUN)),
    Task::Run(&pass(&JOIN_RUNS, "join_pieces", EACH_RUN)),
    Task::Run(&pass(&JOIN_RUNS, "label_pieces", EACH_RUN)),
    Task::Run(&pass(&FIND_BODIES, "join_stacks", EACH_RUN)),
    Task::Run(&pass(&FIND_BODIES, "nominate_bodies", EACH_RUN)),
    Task::Run(&pass(&FIND_BODIES, "number_bodies", ONE_GROUP)),
    Task::Run(&pass(&MEASURE, "main", EACH_RUN)),
    Task::Run(&pass(&BUOYANCY, "gauge", Dispatch::Pieces.work())),
    Task::Run(&pass(&BUOYANCY, "displace", EACH_RUN)),
    Task::Run(&pass(&JUDGE, "main", Dispatch::Pieces.work())),
];

const CHANGED: ListShape = ListShape { name: "changed_chunks", share: Share::Groups(1) };

const WAKE: Module = wgsl!("wake_solids.wgsl").with(|_, out| {
    out.list_writer::<IVec3>(CHANGED);
});
const WATCH: Module = wgsl!("watch.wgsl").with(|_, out| {
    out.list_reader::<IVec3>(CHANGED);
});
const NOTE_SEAMS: Module = wgsl!("note_seams.wgsl");
const LIST_RUNS: Module = wgsl!("list_runs.wgsl");
const JOIN_RUNS: Module = wgsl!("join_runs.wgsl");
const FIND_BODIES: Module = wgsl!("find_bodies.wgsl");
const MEASURE: Module = wgsl!("measure.wgsl");
const BUOYANCY: Module = wgsl!("buoyancy.wgsl");
const JUDGE: Module = wgsl!("judge.wgsl");
const ENLIST: Module = wgsl!("enlist.wgsl").enabling(&[WRITES_CELLS]);
const STEER: Module = wgsl!("steer.wgsl");
const BAIL: Module = wgsl!("bail.wgsl").enabling(&[WRITES_CELLS]);
const PROBE: Module = wgsl!("probe.wgsl");
const SHIFT: Module = wgsl!("shift.wgsl").enabling(&[WRITES_CELLS]);

pub(crate) const RECORD_MODULES: &[Module] = records::MODULES;
pub(crate) const MODULES: &[Module] = &[
    forecast::MODULE,
    matter::MODULE,
    WAKE,
    WATCH,
    NOTE_SEAMS,
    LIST_RUNS,
    JOIN_RUNS,
    FIND_BODIES,
    MEASURE,
    BUOYANCY,
    JUDGE,
    ENLIST,
    STEER,
    BAIL,
    PROBE,
    SHIFT,
];
