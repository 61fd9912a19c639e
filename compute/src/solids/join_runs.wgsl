// Joins runs in three steps, to find the necks on the way.
//
//   A slice is the runs that are joined within one layer. A small one is a neck.
//   A block is slices that are joined, other than at the top of a neck. Its load is its mass, less what
//   the necks and all else under it can bear. It snaps those necks, and any that it hangs from and is too much for.
//   A piece is blocks that are joined. That of GROUND is all that an anchor or the floor holds.
//
// From Rust: push_edge_runs, push_splices, push_touched_runs, LIST_GROUP_SIZE, has_item, item_of.

import package::bits::flag;
import package::grid::addressing::{UP, row_index};
import package::grid::cells::{load_row, row_at};
import package::grid::row::Row;
import package::materials::phases::falls;
import package::solids::beds::anchored_on;
import package::solids::bodies::{TURNING, solid_bodies};
import package::solids::matter::{ABOVE, BELOW, direction_of, is_rigid, mass_of, neighbours_of, next_origin};
import package::solids::runs::{
    GROUND, RUN_GROUP, body_of, cells_of, first_touch, is_bedrock, origin_of_run, piece_of, run_at, run_for,
    runs_at, set_body, set_piece, solid_runs,
};
import package::solids::seams::{look_up_seams, seams_on};
import package::solids::tallies::{
    NUMBER, ON_NECK, SNAPS, TEARS, THIN, TOUCHED, add_hangers, clear_hangers, hangers_of, has_flag, number_in,
    set_flags,
};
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
    let seams = look_up_seams(origin, cells);
    set_body(run, seams.w);
    let next = next_origin(origin, 2u);
    var left = cells & ~seams.z & is_rigid(row_at(next));
    if left != 0u && is_bedrock(next) { left = 0u; }
    let beside = runs_at(next);
    while left != 0u {
        let touch = first_touch(beside, left);
        if touch.run != GROUND { unite(run, touch.run); }
        left &= ~touch.cells;
    }
    if (cells & ~seams.x & 1u) == 0u { return; }
    let before = run_at(origin + direction_of(0u));
    if before != GROUND { unite(run, before); }
}

@compute @workgroup_size(RUN_GROUP)
fn measure_slices(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    if run == GROUND { return; }
    let slice = root_of(run);
    set_piece(run, slice);
    if number_in(slice) <= NECK_AREA { atomicAdd(&nodes[slice].latest, countOneBits(cells_of(run))); }
}

fn is_in_neck(run: u32) -> bool { return run != GROUND && number_in(piece_of(run)) <= NECK_AREA; }

// The cells that have powder or liquid on one side, and that side's bit if any has an anchor there.
fn glance(origin: vec3i, cells: u32, side: u32, neighbours: Row) -> vec2u {
    return vec2u(cells & falls(neighbours), flag(cells & anchored_on(origin, side, neighbours), 1u << side));
}

@compute @workgroup_size(RUN_GROUP)
fn join_blocks(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    if run == GROUND { return; }
    let origin = origin_of_run(run);
    let cells = cells_of(run);
    let row = load_row(row_index(origin));
    let seams = look_up_seams(origin, 0u).xyz & vec3u(cells);
    let below = row_at(origin - UP);
    // Few runs have an anchor or a seam beside them, so those are left to a pass of their own.
    var notable = vec2u(0u, flag(seams.x, 1u) | flag(seams.y, 2u) | flag(seams.z, 4u));
    notable |= glance(origin, cells, BELOW, below);
    notable |= glance(origin, cells, 0u, neighbours_of(row, origin, 0u)) | glance(origin, cells, 3u, neighbours_of(row, origin, 3u));
    notable |= glance(origin, cells, 2u, neighbours_of(row, origin, 2u)) | glance(origin, cells, 5u, neighbours_of(row, origin, 5u));
    notable |= glance(origin, cells, ABOVE, neighbours_of(row, origin, ABOVE));
    var flags = select(0u, THIN, is_in_neck(run)) | flag(notable.x | seams.x | seams.y | seams.z, TOUCHED);
    if notable.y != 0u { push_edge_runs(run * 64u + notable.y); }

    var borne = (cells & falls(below)) | seams.y;
    let under = runs_at(origin - UP);
    for (var left = cells & is_rigid(below) & ~anchored_on(origin, BELOW, below); left != 0u;) {
        let touch = first_touch(under, left);
        if is_in_neck(touch.run) {
            flags |= ON_NECK;
            borne |= touch.cells;
            add_hangers(touch.run, countOneBits(touch.cells & ~seams.y));
        } else if (touch.cells & ~seams.y) != 0u {
            unite(run, touch.run);
        }
        left &= ~touch.cells;
    }
    atomicStore(&nodes[run].weight, mass_of(row, cells) / LOAD_UNIT - STRENGTH * countOneBits(borne));
    set_flags(run, flags);
}

// Shears leave some cells joined only by an edge. They stay on through a turn, and from one to the next unless the body has broken.
fn holds_together(id: u32) -> bool {
    let body = solid_bodies.items[id].body;
    return id != 0u && (body.mode == TURNING || atomicLoad(&solid_bodies.items[id].found.unbroken) == body.cell_count);
}

@compute @workgroup_size(RUN_GROUP)
fn load_blocks(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    if run == GROUND { return; }
    let block = root_of(run);
    set_piece(run, block);
    if has_flag(run, ON_NECK) || holds_together(body_of(run)) { push_splices(run); }
    if block != run && block != GROUND {
        atomicAdd(&nodes[block].weight, atomicLoad(&nodes[run].weight));
        if hangers_of(run) != 0u { add_hangers(block, hangers_of(run)); }
    }
}

fn load_of(block: u32) -> i32 { return i32(atomicLoad(&nodes[block].weight)); }

fn snap_from(top: vec3i) {
    for (var depth = 0; depth < SNAP_LENGTH; depth++) {
        let run = run_at(top - UP * depth);
        if !has_flag(run, THIN) { break; }
        set_flags(run, SNAPS);
    }
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn join_pieces(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let run = item_of(thread);
    let heir = body_of(run);
    if holds_together(heir) { unite(run, solid_runs.count + 1u + heir); }
    if !has_flag(run, ON_NECK) { return; }

    let origin = origin_of_run(run);
    let seams = seams_on(origin, BELOW);
    let is_overloaded = load_of(piece_of(run)) > 0;
    let under = runs_at(origin - UP);
    for (var left = cells_of(run) & is_rigid(row_at(origin - UP)); left != 0u;) {
        let touch = first_touch(under, left);
        if has_flag(touch.run, THIN) {
            if (touch.cells & ~seams) != 0u {
                unite(run, touch.run);
                let lower = piece_of(touch.run);
                if load_of(lower) / i32(STRENGTH) > i32(hangers_of(lower)) { set_flags(touch.run, TEARS); }
            }
            if is_overloaded { snap_from(origin + vec3i(i32(firstTrailingBit(left)), -1, 0)); }
        }
        left &= ~touch.cells;
    }
}

@compute @workgroup_size(RUN_GROUP)
fn label_pieces(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    if run == GROUND { return; }
    let piece = root_of(run);
    set_piece(run, piece);
    if piece != GROUND && has_flag(run, TOUCHED) { push_touched_runs(run); }
    atomicStore(&nodes[run].weight, 0u);
    clear_hangers(run);
    if number_in(run) != 0u { atomicAnd(&nodes[run].latest, ~NUMBER); }
}
