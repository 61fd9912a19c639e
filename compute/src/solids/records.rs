//! The buffers of loose solids. Their records are atomic, and so are declared in WGSL.
//!
//! The fields are left out of hashes, since threads fill some of them in any order.

use glam::{UVec2, UVec3};

use super::list_runs::section_count;
use super::matter;
use super::room::{Agenda, least_room, most_room};
use crate::gpu::{ListShape, Output, Share, Work};
use crate::grid::{CHUNK_SIDE, chunks_in, tile_count};
use crate::{Field, Module, Pass, PassContext, Schedule, WorkList, wgsl};

pub(crate) const FIELDS: &[Field] = &[SIGNATURES, SEAMS, RUNS, BODIES, MOVING_RUNS];

type Signature = [u32; 3];

/// It starts with the [`Agenda`].
pub(super) const SIGNATURES: Field = Field::of::<Signature>("solid_signatures", |size| {
    size_of::<Agenda>().div_ceil(size_of::<Signature>())
        + chunks_in(size).element_product() as usize
})
.unhashed();
const SEAMS: Field =
    Field::of::<[u32; 2]>("solid_seams", |size| most_room(size).y as usize).counted().unhashed();
const RUNS: Field = Field::of::<[u32; 8]>("solid_runs", |size| run_records(size, most_room(size)))
    .counted()
    .unhashed();
const BODIES: Field =
    Field::of::<[u32; SLOT_BYTES / 4]>("solid_bodies", |size| 1 + most_room(size).z as usize)
        .counted()
        .unhashed();
const MOVING_RUNS: Field =
    Field::of::<u32>("moving_runs", |size| 2 + most_room(size).x as usize).counted().unhashed();

/// The runs that have an anchor or a seam beside them, each over a bit for each such side.
pub(super) const EDGES: ListShape = ListShape { name: "edge_runs", share: Share::Thread };
/// The runs that join other blocks: those on a neck, and those of a body that holds together.
pub(super) const SPLICES: ListShape = ListShape { name: "splices", ..EDGES };
/// The loose runs that touch something.
pub(super) const TOUCHED: ListShape = ListShape { name: "touched_runs", ..EDGES };
/// Those of them that are in a body, and not in a speck.
pub(super) const CONTACTS: ListShape = ListShape { name: "contact_runs", ..EDGES };
/// The runs of the bodies that are about to go over.
pub(super) const TIPPING: ListShape = ListShape { name: "tipping_runs", ..EDGES };
/// The runs that move on this tick, as `strips.wgsl` divides them.
pub(super) const STRIPS: ListShape = ListShape { name: "moving_strips", ..EDGES };
pub(super) const FRONTS: ListShape = ListShape { name: "fronts", ..EDGES };
/// The runs of a sinking body, each with those of its cells that may have liquid on them.
pub(super) const WET: ListShape = ListShape { name: "wet_runs", ..EDGES };

/// The steps that a thread takes at a time along a straight chain, and along that of a turn. Lavapipe would end
/// its loops early after many more.
pub(super) const LONGEST_LINE: u32 = 1_280;
const LONGEST_ARC: u32 = 4_096;

pub(super) const RUN_GROUP: u32 = 64;
pub(super) const BODY_BITS: u32 = 17;
const BODY_BYTES: usize = 368;
const SLOT_BYTES: usize = BODY_BYTES + 96;
const PIECE_BYTES: usize = BODY_BYTES + 320;
const SEAM_BUCKETS: usize = 1 << 13;
const CLAIM_SLOTS: usize = 1 << 13;

/// The passes whose size an earlier one writes.
#[derive(Clone, Copy)]
pub(super) enum Dispatch {
    Tiles,
    Seams,
    Runs,
    Pieces,
    Moving,
}

const DISPATCHES: [&str; 5] = ["TILES", "SEAMS", "RUNS", "PIECES", "MOVING"];

impl Dispatch {
    pub(super) const fn work(self) -> Work<PassContext> {
        Work::Indirect("solid_dispatches", self as u64 * 16)
    }
}

/// One workgroup, if this turn has a survey. The passes that write the sizes above cannot take theirs from the same buffer.
pub(super) const IF_DUE: Work<PassContext> = Work::Indirect("solid_gates", 0);
/// One workgroup, unless nothing can move before the next turn.
pub(super) const IF_STIRRING: Work<PassContext> = Work::Indirect("solid_gates", 16);
pub(super) const EACH_RUN: Work<PassContext> = Dispatch::Runs.work();

/// One entry point of a module. The buffer that is called `nodes` is the flow's.
pub(super) const fn pass(
    module: &'static Module,
    entry: &'static str,
    work: Work<PassContext>,
) -> Pass {
    Pass { entry, aliases: &[("nodes", "solid_nodes")], ..Pass::new(module, work) }
}

pub(crate) const MODULES: &[Module] = &[
    wgsl!("beds.wgsl"),
    wgsl!("cargo.wgsl"),
    wgsl!("claims.wgsl").with(|_, out| {
        out.constant("CLAIM_SLOTS", CLAIM_SLOTS as u32);
    }),
    wgsl!("coasting.wgsl"),
    wgsl!("motion.wgsl"),
    wgsl!("rings.wgsl").with(|_, out| {
        out.constant("LONGEST_ARC", LONGEST_ARC);
    }),
    wgsl!("rolling.wgsl"),
    wgsl!("shears.wgsl"),
    wgsl!("signatures.wgsl"),
    wgsl!("slopes.wgsl"),
    wgsl!("stance.wgsl"),
    wgsl!("strips.wgsl"),
    wgsl!("tallies.wgsl"),
    wgsl!("trim.wgsl"),
    wgsl!("bodies.wgsl").with(|_, out| {
        out.constant("BODY_BYTES", BODY_BYTES as u32).constant("SLOT_BYTES", SLOT_BYTES as u32);
        out.constant("BODY_BITS", BODY_BITS);
    }),
    wgsl!("dispatches.wgsl").with(|_, out| {
        for (at, name) in (0_u32..).zip(DISPATCHES) {
            out.constant(name, at);
        }
        out.constant("DISPATCHES", DISPATCHES.len() as u32);
    }),
    wgsl!("pieces.wgsl").with(|_, out| {
        out.constant("PIECE_BYTES", PIECE_BYTES as u32);
    }),
    wgsl!("runs.wgsl").with(|_, out| {
        out.constant("RUN_GROUP", RUN_GROUP);
    }),
    wgsl!("seams.wgsl").with(|_, out| {
        out.constant("SEAM_BUCKETS", SEAM_BUCKETS as u32);
    }),
];

/// Has bodies steered until the next turn, as those of a world that was saved in mid-fall must be.
pub(super) fn stir(schedule: &Schedule) {
    if let Ok(gates) = schedule.buffer("solid_gates") {
        schedule.context.gpu.queue.write_buffer(&gates, 16, bytemuck::bytes_of(&UVec3::ONE));
    }
}

/// A head, and a record for each sheet and each run.
pub(super) fn run_records(size: UVec3, room: UVec3) -> usize {
    1 + tile_count(size) * CHUNK_SIDE as usize + room.x as usize
}

/// The fields, and all that a survey and moving a body need.
pub(super) fn outputs(context: &PassContext) -> Vec<Output> {
    let (gpu, size) = (&context.gpu, context.grid.size());
    let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::INDIRECT;
    let arguments =
        |label, count: usize| gpu.buffer(label, "array<vec4u>".into(), 16 * count as u64, usage);
    let mut outputs = vec![
        Output::Kept("solid_dispatches", arguments("solid dispatches", DISPATCHES.len() + 1)),
        Output::Kept("solid_gates", arguments("solid gates", 2)),
        Output::Kept("matter", matter::table(context)),
        Output::Kept("tile_runs", gpu.storage::<u32>("tile runs", tile_count(size))),
        Output::Kept("section_runs", gpu.storage::<UVec2>("section runs", section_count(size))),
        Output::Kept("solid_claims", gpu.storage::<u32>("solid claims", 2 * CLAIM_SLOTS + 1)),
        SIGNATURES.output(context),
    ];
    outputs.extend(growing(context, least_room(size)));
    outputs
}

/// Those of them whose size follows the room for runs, seams and bodies.
pub(super) fn growing(context: &PassContext, room: UVec3) -> Vec<Output> {
    let (gpu, [runs, seams, bodies]) = (&context.gpu, room.to_array().map(|it| it as usize));
    vec![
        SEAMS.output_of(context, seams),
        RUNS.output_of(context, run_records(context.grid.size(), room)),
        BODIES.output_of(context, 1 + bodies),
        MOVING_RUNS.output_of(context, 2 + runs),
        Output::Kept("pieces", gpu.storage::<u32>("pieces", (1 + bodies) * PIECE_BYTES / 4)),
        Output::Kept("candidates", gpu.storage::<[u32; 2]>("candidates", 2 + runs / 32)),
        Output::Kept("seam_table", gpu.storage::<u32>("seam table", 3 + SEAM_BUCKETS + 8 * seams)),
        Output::Kept("solid_nodes", gpu.storage::<[u32; 3]>("solid nodes", runs + bodies)),
        Output::List(WorkList::new::<u32>(gpu, EDGES, runs)),
        Output::List(WorkList::new::<u32>(gpu, SPLICES, runs)),
        Output::List(WorkList::new::<u32>(gpu, TOUCHED, runs)),
        Output::List(WorkList::new::<u32>(gpu, CONTACTS, runs)),
        Output::List(WorkList::new::<u32>(gpu, TIPPING, runs)),
        Output::List(WorkList::new::<u32>(gpu, STRIPS, 4 * runs)),
        Output::List(WorkList::new::<u32>(gpu, FRONTS, 4 * runs)),
        Output::List(WorkList::new::<UVec2>(gpu, WET, runs)),
    ]
}
