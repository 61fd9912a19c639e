//! The buffers of loose solids. Their records are atomic, and so are declared in WGSL.
//!
//! The fields are left out of hashes, since threads fill some of them in any order.

use glam::UVec3;

use super::matter;
use crate::gpu::{Output, Work};
use crate::grid::{CHUNK_ROWS, CHUNK_SIDE, chunks_in, tile_count};
use crate::{Field, Module, Pass, PassContext, wgsl};

pub(crate) const FIELDS: &[Field] = &[SIGNATURES, SEAMS, RUNS, BODIES, MOVING_RUNS];

pub(super) const SIGNATURES: Field = Field::of::<[u32; 3]>("solid_signatures", |size| {
    1 + chunks_in(size).element_product() as usize
})
.unhashed();
const SEAMS: Field = Field::of::<[u32; 2]>("solid_seams", most_seams).counted().unhashed();
const RUNS: Field = Field::of::<[u32; 4]>("solid_runs", |size| {
    1 + tile_count(size) * CHUNK_SIDE as usize + most_runs(size)
})
.counted()
.unhashed();
const BODIES: Field =
    Field::of::<[u32; SLOT_BYTES / 4]>("solid_bodies", |size| 1 + most_bodies(size))
        .counted()
        .unhashed();
const MOVING_RUNS: Field =
    Field::of::<u32>("moving_runs", |size| 2 + most_runs(size)).counted().unhashed();

pub(super) const RUN_GROUP: u32 = 64;
/// A run's label has this many bits for its body, and the rest for its piece.
const BODY_BITS: u32 = 12;
const BODY_BYTES: usize = 272;
const SLOT_BYTES: usize = BODY_BYTES + 48;
const PIECE_BYTES: usize = BODY_BYTES + 192;
const SEAM_BUCKETS: usize = 1 << 13;
const CLAIM_SLOTS: usize = 1 << 14;

/// The passes whose size an earlier one writes.
#[derive(Clone, Copy)]
pub(super) enum Dispatch {
    Tiles,
    OldSeams,
    Movers,
    Runs,
    Pieces,
    Cells,
    Bailers,
}

const DISPATCHES: [&str; 7] =
    ["TILES", "OLD_SEAMS", "MOVERS", "RUNS", "PIECES", "CELLS", "BAILERS"];

impl Dispatch {
    pub(super) const fn work(self) -> Work<PassContext> {
        Work::Indirect("solid_dispatches", self as u64 * 16)
    }
}

pub(super) const ONE_GROUP: Work<PassContext> = Work::Groups(|_| [1; 3]);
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
    wgsl!("claims.wgsl"),
    wgsl!("motion.wgsl"),
    wgsl!("signatures.wgsl"),
    wgsl!("tallies.wgsl"),
    wgsl!("bodies.wgsl").with(|_, out| {
        out.constant("BODY_BYTES", BODY_BYTES as u32).constant("SLOT_BYTES", SLOT_BYTES as u32);
        // A pass over cells has this many runs along `y`, to stay within a dispatch along `x`.
        out.constant("CELL_ROWS", 16_u32);
    }),
    wgsl!("dispatches.wgsl").with(|_, out| {
        for (at, name) in (0_u32..).zip(DISPATCHES) {
            out.constant(name, at);
        }
        out.constant("DISPATCHES", DISPATCHES.len() as u32);
    }),
    wgsl!("pieces.wgsl").with(|_, out| {
        out.constant("PIECE_BYTES", PIECE_BYTES as u32)
            .constant("CANDIDATE_WORDS", CANDIDATE_WORDS as u32);
    }),
    wgsl!("runs.wgsl").with(|_, out| {
        out.constant("BODY_BITS", BODY_BITS).constant("RUN_GROUP", RUN_GROUP);
    }),
    wgsl!("seams.wgsl").with(|_, out| {
        out.constant("SEAM_BUCKETS", SEAM_BUCKETS as u32);
    }),
];

const MOST_RUNS: usize = (1 << (u32::BITS - BODY_BITS)) - (1 << BODY_BITS);
const CANDIDATE_WORDS: usize = MOST_RUNS.div_ceil(32);

/// A small world has room for as many as it can hold. Shaders learn these limits from their buffers'
/// lengths, so that worlds of every size share them.
pub(super) fn most_runs(size: UVec3) -> usize {
    let rows = chunks_in(size).element_product() as usize * CHUNK_ROWS;
    (rows / 10).clamp((16 * rows).min(1 << 18), MOST_RUNS)
}

fn most_bodies(size: UVec3) -> usize {
    (most_runs(size) / 32).min(1 << BODY_BITS)
}

fn most_seams(size: UVec3) -> usize {
    (most_runs(size) / 2).min(1 << 16)
}

/// The fields, and all that moving a body needs.
pub(super) fn lasting(context: &PassContext) -> Vec<Output> {
    let gpu = &context.gpu;
    let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::INDIRECT;
    let bytes = 16 * (DISPATCHES.len() as u64 + 1);
    let dispatches = gpu.buffer("solid dispatches", "array<vec4u>".into(), bytes, usage);
    let size = context.grid.size();
    let table_words = 2 + SEAM_BUCKETS + 2 * 3 * most_seams(size);
    let piece_words = CANDIDATE_WORDS + (1 + most_bodies(size)) * PIECE_BYTES / 4;
    let mut outputs = vec![
        Output::Scratch("solid_dispatches", dispatches),
        Output::Scratch("pieces", gpu.storage::<u32>("pieces", piece_words)),
        Output::Kept("matter", matter::table(context)),
        Output::Kept("seam_table", gpu.storage::<u32>("seam table", table_words)),
        Output::Kept("tile_runs", gpu.storage::<u32>("tile runs", tile_count(size))),
        Output::Kept(
            "solid_nodes",
            gpu.storage::<[u32; 3]>("solid nodes", most_runs(size) + most_bodies(size)),
        ),
    ];
    outputs.extend(FIELDS.iter().map(|field| field.output(context)));
    outputs
}

pub(super) fn claims(context: &PassContext) -> Vec<Output> {
    vec![Output::Scratch("solid_claims", context.gpu.storage::<u32>("solid claims", CLAIM_SLOTS))]
}
