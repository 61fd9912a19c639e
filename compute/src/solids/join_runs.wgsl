// Joins runs in three steps, to find the necks on the way.
//
//   A slice is the runs that are joined within one layer. A small one is a neck.
//   A block is slices that are joined, other than at the top of a neck. Its load is its mass, less what
//   the necks and all else under it can bear.
//   A piece is blocks that are joined. That of GROUND is all that an anchor or the floor holds.

import package::bits::flag;
import package::grid::addressing::{is_inside, row_index};
import package::grid::cells::{load_row, row_at};
import package::grid::row::{ALL, Row};
import package::materials::phases::falls;
import package::solids::bodies::{TURNING, solid_bodies};
import package::solids::matter::{BELOW, UP, is_anchor, is_rigid, mass_of, neighbours_of, next_origin};
import package::solids::runs::{
    GROUND, RUN_GROUP, body_of, cells_of, first_touch, is_bedrock, label_run, origin_of_run, piece_of, run_at,
    run_for, solid_runs,
};
import package::solids::seams::{count_of_links, look_up_seams, seams_on};
import package::solids::tallies::{NUMBER, ON_NECK, SNAPS, THIN, TOUCHED, has_flag, number_in, set_flags};
import package::union_find::{nodes, root_of, unite};

// The largest neck, in cells, and the load that each cell of one can bear: about 800 of wood.
const NECK_AREA = 25u;
const STRENGTH = 60000u / LOAD_UNIT;
// Loads are coarser than masses, so that a mountain's fits in a word.
const LOAD_UNIT = 32u;
// How much of a neck gives way at once.
const SNAP_LENGTH = 96;

@compute @workgroup_size(RUN_GROUP)
fn join_slices(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    if run == GROUND { return; }
    let origin = origin_of_run(run);
    let cells = cells_of(run);
    let seams = look_up_seams(origin, 0u);
    if (cells & ~seams.x & 1u) != 0u {
        let before = run_at(origin - vec3i(1, 0, 0));
        if before != GROUND { unite(run, before); }
    }
    let next = next_origin(origin, 2u);
    for (var left = cells & ~seams.z & is_rigid(row_at(next)); left != 0u && !is_bedrock(next);) {
        let touch = first_touch(next, left);
        unite(run, touch.run);
        left &= ~touch.cells;
    }
}

@compute @workgroup_size(RUN_GROUP)
fn measure_slices(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    if run == GROUND { return; }
    let slice = root_of(run);
    label_run(run, slice, body_of(run));
    if number_in(slice) <= NECK_AREA { atomicAdd(&nodes[slice].latest, countOneBits(cells_of(run))); }
}

fn is_in_neck(run: u32) -> bool { return run != GROUND && number_in(piece_of(run)) <= NECK_AREA; }

// The cells of a row whose neighbour on one side is the floor, an anchor or bedrock.
fn anchored_on(origin: vec3i, side: u32, neighbours: Row) -> u32 {
    let next = next_origin(origin, side);
    if next.y < 0 { return ALL; }
    let in_next = select(select(ALL, 1u, side == 0u), 1u << 31u, side == 3u);
    return is_anchor(neighbours) | select(0u, in_next & is_rigid(neighbours), is_inside(next) && is_bedrock(next));
}

@compute @workgroup_size(RUN_GROUP)
fn join_blocks(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    if run == GROUND { return; }
    let origin = origin_of_run(run);
    let cells = cells_of(run);
    let row = load_row(row_index(origin));
    let has_seams = count_of_links(0u) != 0u;
    var flags = select(0u, THIN, is_in_neck(run));
    var is_anchored = false;
    // What is under it: rigid solids, those of them that it is joined to, and all that can bear a load.
    var under = vec3u(0u);
    for (var side = 0u; side < 6u; side++) {
        let neighbours = neighbours_of(row, origin, side);
        let anchors = cells & anchored_on(origin, side, neighbours);
        let rigid = cells & is_rigid(neighbours) & ~anchors;
        var seams = 0u;
        if has_seams && (anchors | rigid) != 0u { seams = cells & seams_on(origin, side); }
        let loose = cells & falls(neighbours);
        is_anchored = is_anchored || (anchors & ~seams) != 0u;
        flags |= flag(loose | seams, TOUCHED);
        if side == BELOW { under = vec3u(rigid, rigid & ~seams, loose | seams); }
    }
    if is_anchored { unite(run, GROUND); }

    for (var left = under.x; left != 0u;) {
        let touch = first_touch(origin - UP, left);
        if is_in_neck(touch.run) {
            flags |= ON_NECK;
            under.z |= touch.cells;
        } else if (touch.cells & under.y) != 0u {
            unite(run, touch.run);
        }
        left &= ~touch.cells;
    }
    atomicStore(&nodes[run].weight, mass_of(row, cells) / LOAD_UNIT - STRENGTH * countOneBits(under.z));
    set_flags(run, flags);
}

@compute @workgroup_size(RUN_GROUP)
fn load_blocks(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    if run == GROUND { return; }
    let block = root_of(run);
    label_run(run, block, body_of(run));
    if block != run && block != GROUND { atomicAdd(&nodes[block].weight, atomicLoad(&nodes[run].weight)); }
}

fn snap_from(top: vec3i) {
    for (var depth = 0; depth < SNAP_LENGTH; depth++) {
        let run = run_at(top - UP * depth);
        if !has_flag(run, THIN) { break; }
        set_flags(run, SNAPS);
    }
}

@compute @workgroup_size(RUN_GROUP)
fn join_pieces(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    if run == GROUND { return; }
    let heir = body_of(run);
    if heir != 0u && solid_bodies.items[heir].body.mode == TURNING { unite(run, solid_runs.count + 1u + heir); }
    if !has_flag(run, ON_NECK) { return; }

    let origin = origin_of_run(run);
    let seams = seams_on(origin, BELOW);
    let is_overloaded = i32(atomicLoad(&nodes[piece_of(run)].weight)) > 0;
    for (var left = cells_of(run) & is_rigid(row_at(origin - UP)); left != 0u;) {
        let touch = first_touch(origin - UP, left);
        if has_flag(touch.run, THIN) {
            if (touch.cells & ~seams) != 0u { unite(run, touch.run); }
            if is_overloaded { snap_from(origin + vec3i(i32(firstTrailingBit(left)), -1, 0)); }
        }
        left &= ~touch.cells;
    }
}

@compute @workgroup_size(RUN_GROUP)
fn label_pieces(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    if run == GROUND { return; }
    label_run(run, root_of(run), body_of(run));
    atomicStore(&nodes[run].weight, 0u);
    if number_in(run) != 0u { atomicAnd(&nodes[run].latest, ~NUMBER); }
}
