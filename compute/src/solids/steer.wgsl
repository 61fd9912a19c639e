// One workgroup takes all the bodies, and sizes the passes that follow.

import package::flight::launch::note_room;
import package::grid::addressing::{chunk_index, chunk_of, grid};
import package::grid::dirty::keep_awake;
import package::sim::tick::tick;
import package::solids::bodies::{
    BREAKING, CELL_ROWS, STOPPED, end_of_bodies, moving_count, solid_bodies, threads_a_run, wants_to_move,
};
import package::solids::dispatches::{CELLS, MOVERS, OLD_SEAMS, TILES, dispatch_threads, is_due, solid_dispatches};
import package::solids::motion::{conclude, planned};
import package::solids::runs::RUN_GROUP;
import package::solids::seams::{SEAM_BUCKETS, seam_table, solid_seams};
import package::solids::signatures::solid_signatures;

// Whether any is moving, whether any has liquid to bail, and the cells of those that are breaking.
var<workgroup> needs: array<atomic<u32>, 3>;

// Brings the bodies up to date, and sizes the survey, which is due while any moves and once it has stopped.
@compute @workgroup_size(RUN_GROUP)
fn begin_survey(@builtin(local_invocation_index) thread: u32) {
    if thread == 0u { atomicStore(&needs[0], 0u); }
    workgroupBarrier();
    for (var id = thread + 1u; id < end_of_bodies(); id += RUN_GROUP) {
        let body = conclude(id);
        solid_bodies.items[id].body = body;
        if body.mode > STOPPED || body.has_moved != 0u { atomicStore(&solid_dispatches.is_due, 1u); }
        if body.mode > STOPPED && (body.level != 0 || body.shipped > 0) { atomicStore(&needs[0], 1u); }
    }
    storageBarrier();
    workgroupBarrier();
    if thread == 0u {
        // A body in a liquid cannot wait: it would sink too far.
        let waits = solid_signatures.may_wait != 0u && atomicLoad(&needs[0]) == 0u;
        let is_wanted = is_due() || solid_signatures.is_owed != 0u;
        atomicStore(&solid_dispatches.is_due, u32(is_wanted && !waits));
        solid_signatures.is_owed = u32(is_wanted && waits);
        solid_signatures.may_wait = 0u;
    }
    storageBarrier();
    let due = u32(is_due());
    for (var bucket = thread; bucket < SEAM_BUCKETS * due; bucket += RUN_GROUP) { atomicStore(&seam_table.heads[bucket], 0u); }
    if thread != 0u { return; }
    atomicStore(&seam_table.counts[0], 0u);
    atomicStore(&seam_table.counts[1], 0u);
    solid_dispatches.groups[TILES] = vec4u(grid.chunks.x * grid.chunks.z * due, 1u, 1u, 0u);
    dispatch_threads(OLD_SEAMS, solid_seams[0].key * due);
    dispatch_threads(MOVERS, moving_count() * due);
}

@compute @workgroup_size(RUN_GROUP)
fn main(@builtin(local_invocation_index) thread: u32) {
    if thread < 3u { atomicStore(&needs[thread], 0u); }
    workgroupBarrier();
    for (var id = thread + 1u; id < end_of_bodies(); id += RUN_GROUP) {
        if solid_bodies.items[id].body.mode <= STOPPED { continue; }
        var body = planned(conclude(id));
        body.salt = select(0u, tick.salt | 1u, body.mode > STOPPED);
        solid_bodies.items[id].body = body;
        keep_awake(chunk_index(chunk_of(body.low)));
        if wants_to_move(body) || body.mode == BREAKING { atomicStore(&needs[0], 1u); }
        if body.shipped > 0 { atomicStore(&needs[1], 1u); }
        if body.mode == BREAKING { atomicAdd(&needs[2], body.cell_count); }
    }
    workgroupBarrier();
    if thread == 2u {
        if solid_signatures.is_owed != 0u { keep_awake(0u); }
        solid_bodies.breaking = atomicLoad(&needs[2]);
        if solid_bodies.breaking != 0u { note_room(); }
    }
    if thread >= 2u { return; }
    let runs = moving_count() * atomicLoad(&needs[thread]);
    solid_dispatches.groups[CELLS + thread] = vec4u((runs * threads_a_run() / 32u + CELL_ROWS) / CELL_ROWS * min(runs, 1u), CELL_ROWS / 2u, 1u, 0u);
}
