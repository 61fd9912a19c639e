// One workgroup takes all the bodies, and sizes the passes that follow.

import package::flight::launch::note_room;
import package::grid::addressing::{chunk_index, chunk_of};
import package::grid::dirty::keep_awake;
import package::grid::tiles::tile_count;
import package::random::hash;
import package::sim::tick::tick;
import package::solids::bodies::{
    BREAKING, Body, SMALL_BODY, STOPPED, end_of_bodies, moving_count, solid_bodies, wants_to_move,
};
import package::solids::claims::clear_claims;
import package::solids::dispatches::{DISPATCHES, MOVING, SEAMS, TILES, dispatch_threads, note_change, solid_dispatches};
import package::solids::motion::{conclude, planned};
import package::solids::room::{advanced, is_pending};
import package::solids::runs::RUN_GROUP;
import package::solids::seams::{SEAM_BUCKETS, seam_table, solid_seams};
import package::solids::signatures::solid_signatures;

// The sizes of the passes that have one workgroup or none.
struct Gates { if_due: vec3u, if_stirring: vec3u }

var<storage, read_write> solid_gates: Gates;

// Whether any body needs the passes that follow, and the cells of those that are breaking.
var<workgroup> is_needed: atomic<u32>;
var<workgroup> breaking: atomic<u32>;
// How many bodies are moving in a liquid, and how many of those are not small.
var<workgroup> swimmers: array<atomic<u32>, 2>;

// More of them than this are a slurry, in which no one can be followed.
const SLURRY = 512u;

// A body in a liquid would sink too far if it had to wait.
fn is_urgent() -> bool { return atomicLoad(&swimmers[1]) != 0u && atomicLoad(&swimmers[0]) <= SLURRY; }

// Brings the bodies up to date, and sizes the survey, which is due while any moves and once it has stopped.
@compute @workgroup_size(RUN_GROUP)
fn begin_survey(@builtin(local_invocation_index) thread: u32) {
    if thread < 2u { atomicStore(&swimmers[thread], 0u); }
    workgroupBarrier();
    for (var id = thread + 1u; id < end_of_bodies(); id += RUN_GROUP) {
        let body = conclude(id);
        solid_bodies.items[id].body = body;
        if body.mode > STOPPED || body.has_moved != 0u { note_change(); }
        if body.mode > STOPPED && (body.level != 0 || body.is_wet != 0u) {
            atomicAdd(&swimmers[0], 1u);
            atomicAdd(&swimmers[1], u32(body.cell_count >= SMALL_BODY));
        }
    }
    storageBarrier();
    workgroupBarrier();
    let waits = solid_signatures.agenda.wait != 0u && !is_urgent();
    let agenda = advanced(solid_signatures.agenda, atomicLoad(&solid_dispatches.has_changed) != 0u);
    let is_due = agenda.tiles_owed != 0u && !waits;
    let has_links = (atomicLoad(&seam_table.counts[0]) | atomicLoad(&seam_table.counts[1])) != 0u;
    storageBarrier();
    for (var bucket = thread; bucket < SEAM_BUCKETS && is_due && has_links; bucket += RUN_GROUP) { atomicStore(&seam_table.heads[bucket], 0u); }
    if thread < DISPATCHES { solid_dispatches.groups[thread] = vec4u(0u); }
    storageBarrier();
    if thread != 0u { return; }
    solid_signatures.agenda = agenda;
    atomicStore(&solid_dispatches.has_changed, 0u);
    // A body that moves makes a survey owed.
    solid_gates = Gates(vec3u(u32(is_due)), vec3u(u32(is_pending(agenda))));
    if !is_due { return; }
    seam_table.room = agenda.room.y;
    atomicStore(&seam_table.counts[0], 0u);
    atomicStore(&seam_table.counts[1], 0u);
    dispatch_threads(SEAMS, max(solid_seams[0].key, moving_count()));
    solid_dispatches.groups[TILES] = vec4u(tile_count(), 1u, 1u, 0u);
}

// In a crowd nearly every try is in vain, and spoils others'. So a body that keeps yielding tries on fewer ticks, down to one in eight.
fn sits_out(id: u32, body: Body) -> bool {
    return body.mode != BREAKING && body.shipped <= 0 && hash(id + tick.salt) % (1u << (clamp(body.yields, 2u, 5u) - 2u)) != 0u;
}

@compute @workgroup_size(RUN_GROUP)
fn main(@builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        atomicStore(&is_needed, 0u);
        atomicStore(&breaking, 0u);
    }
    workgroupBarrier();
    for (var id = thread + 1u; id < end_of_bodies(); id += RUN_GROUP) {
        if solid_bodies.items[id].body.mode <= STOPPED { continue; }
        var body = conclude(id);
        if body.mode > STOPPED && !sits_out(id, body) {
            body = planned(body);
            body.salt = tick.salt | 1u;
        }
        solid_bodies.items[id].body = body;
        keep_awake(chunk_index(chunk_of(body.low)));
        if wants_to_move(body) || body.mode == BREAKING || body.shipped > 0 { atomicStore(&is_needed, 1u); }
        if body.mode == BREAKING { atomicAdd(&breaking, body.cell_count); }
    }
    workgroupBarrier();
    if atomicLoad(&is_needed) != 0u { clear_claims(thread, RUN_GROUP); }
    if thread != 0u { return; }
    if is_pending(solid_signatures.agenda) { keep_awake(0u); }
    atomicStore(&solid_bodies.fronts[0], 0u);
    atomicStore(&solid_bodies.fronts[1], 0u);
    solid_bodies.breaking = atomicLoad(&breaking);
    if solid_bodies.breaking != 0u { note_room(); }
    dispatch_threads(MOVING, moving_count() * atomicLoad(&is_needed));
}
