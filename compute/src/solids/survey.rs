//! The passes of a survey. Those after `begin survey` have no threads unless it found one due.

use glam::IVec3;

use super::moving::STEER;
use super::records::{self, Dispatch, EACH_RUN, ONE_GROUP, pass};
use crate::gpu::{Declarations, ListShape, Output, Share, Work};
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, PassContext, Task, WorkList, wgsl};

/// They change no cell.
pub(super) const PASSES: &[Task] = &[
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
    Task::Run(&Pass { outputs: lists, ..pass(&JOIN_RUNS, "join_blocks", EACH_RUN) }),
    Task::Run(&pass(&JOIN_ANCHORS, "main", Work::List(EDGES))),
    Task::Run(&pass(&JOIN_RUNS, "load_blocks", EACH_RUN)),
    Task::Run(&pass(&JOIN_RUNS, "join_pieces", EACH_RUN)),
    Task::Run(&pass(&JOIN_RUNS, "label_pieces", EACH_RUN)),
    Task::Run(&pass(&FIND_BODIES, "join_stacks", Work::List(TOUCHED))),
    Task::Run(&pass(&FIND_BODIES, "nominate_bodies", EACH_RUN)),
    Task::Run(&pass(&FIND_BODIES, "number_bodies", ONE_GROUP)),
    Task::Run(&pass(&MEASURE, "main", EACH_RUN)),
    Task::Run(&pass(&FIND_CONTACTS, "main", Work::List(TOUCHED))),
    Task::Run(&pass(&BUOYANCY, "gauge", Dispatch::Pieces.work())),
    Task::Run(&pass(&BUOYANCY, "displace", EACH_RUN)),
    Task::Run(&pass(&JUDGE, "main", Dispatch::Pieces.work())),
];

/// It acts on what they found.
pub(super) const ENLIST: Pass = pass(&ENLISTING, "main", EACH_RUN);

/// The runs that have an anchor or a seam beside them, each over a bit for each such side.
const EDGES: ListShape = ListShape { name: "edge_runs", share: Share::Thread };
/// The loose runs that touch something.
const TOUCHED: ListShape = ListShape { name: "touched_runs", ..EDGES };
const CHANGED: ListShape = ListShape { name: "changed_chunks", share: Share::Groups(1) };

const WAKE: Module = wgsl!("wake_solids.wgsl").with(|_, out| {
    out.list_writer::<IVec3>(CHANGED);
});
const WATCH: Module = wgsl!("watch.wgsl").with(|_, out| {
    out.list_reader::<IVec3>(CHANGED);
});
const NOTE_SEAMS: Module = wgsl!("note_seams.wgsl");
const LIST_RUNS: Module = wgsl!("list_runs.wgsl");
const JOIN_RUNS: Module = wgsl!("join_runs.wgsl").with(|_, out| {
    out.list_writer::<u32>(EDGES).list_writer::<u32>(TOUCHED);
});
const JOIN_ANCHORS: Module = wgsl!("join_anchors.wgsl").with(read_runs);
const FIND_CONTACTS: Module = wgsl!("find_contacts.wgsl").with(read_runs);
const FIND_BODIES: Module = wgsl!("find_bodies.wgsl").with(read_runs);
const MEASURE: Module = wgsl!("measure.wgsl");
const BUOYANCY: Module = wgsl!("buoyancy.wgsl");
const JUDGE: Module = wgsl!("judge.wgsl");
const ENLISTING: Module = wgsl!("enlist.wgsl").enabling(&[WRITES_CELLS]);

pub(crate) const MODULES: &[Module] = &[
    WAKE,
    WATCH,
    NOTE_SEAMS,
    LIST_RUNS,
    JOIN_RUNS,
    JOIN_ANCHORS,
    FIND_BODIES,
    MEASURE,
    FIND_CONTACTS,
    BUOYANCY,
    JUDGE,
    ENLISTING,
];

fn lists(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    let room = records::most_runs(grid.size());
    [EDGES, TOUCHED].map(|shape| Output::List(WorkList::new::<u32>(gpu, shape, room))).into()
}

fn read_runs(_: &PassContext, out: &mut Declarations) {
    out.list_reader::<u32>(TOUCHED);
}
