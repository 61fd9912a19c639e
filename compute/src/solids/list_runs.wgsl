// Counts each sheet's runs, gives them their places in the order of the sheets, and lists them.
// A workgroup takes a tile.

import package::bits::without_lowest_bit;
import package::grid::addressing::{CHUNK_SIDE, UP, chunk_of, grid, row_index};
import package::grid::cells::{load_row, row_at};
import package::grid::row::ALL;
import package::prefix_sum::{SUM_THREADS, rank_and_total, share_of};
import package::solids::bodies::end_of_bodies;
import package::solids::dispatches::{RUNS, dispatch_threads, is_due};
import package::solids::matter::{is_rigid, is_structural};
import package::solids::runs::{GROUND, foot_of_sheet, label_run, record_of, row_number, sheet_count, solid_runs};
import package::solids::seams::look_up_seams;
import package::solids::signatures::{HAS_LOOSE, HAS_RIGID, signature_index, solid_signatures};
import package::solids::tallies::start_node;

// For each tile, how many runs it has, and then how many are before it.
var<storage, read_write> tile_runs: array<u32>;

const NO_ROOM = 0xffffffffu;
const LARGE_SURVEY = 50000u;

fn starts_of(rigid: u32, origin: vec3i) -> u32 {
    if rigid == 0u { return 0u; }
    return rigid & (~(rigid << 1u) | look_up_seams(origin, 0u).x);
}

// The first height from `y` up that is in a chunk with a rigid solid.
fn next_height(foot: vec3i, y: i32) -> i32 {
    var next = y;
    while next < i32(grid.size.y) && (atomicLoad(&solid_signatures.items[signature_index(chunk_of(foot + UP * next))].flags) & HAS_RIGID) == 0u {
        next = (next | (CHUNK_SIDE - 1)) + 1;
    }
    return next;
}

fn step_up(foot: vec3i, y: i32) -> i32 {
    if (y + 1) % CHUNK_SIDE != 0 { return y + 1; }
    return next_height(foot, y + 1);
}

fn height_of_bedrock(foot: vec3i) -> i32 {
    var origin = foot;
    while origin.y < i32(grid.size.y) && is_structural(row_at(origin)) == ALL && all(look_up_seams(origin, 0u).xyz == vec3u(0u)) {
        origin.y++;
    }
    return origin.y;
}

@compute @workgroup_size(32)
fn count_runs(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let sheet = group.x * 32u + thread;
    let foot = foot_of_sheet(sheet);
    let bedrock = height_of_bedrock(foot);
    var count = 0u;
    for (var y = next_height(foot, bedrock); y < i32(grid.size.y); y = step_up(foot, y)) {
        let origin = foot + UP * y;
        count += countOneBits(starts_of(is_rigid(load_row(row_index(origin))), origin));
    }
    for (var y = thread; y < grid.chunks.y; y += 32u) {
        atomicAnd(&solid_signatures.items[signature_index(chunk_of(foot) + UP * i32(y))].flags, ~HAS_LOOSE);
    }
    let sums = rank_and_total(thread, 32u, count);
    solid_runs.items[sheet].row = sums.x;
    solid_runs.items[sheet].label = u32(bedrock);
    if thread == 0u { tile_runs[group.x] = sums.y; }
}

var<workgroup> listed: atomic<u32>;

@compute @workgroup_size(SUM_THREADS)
fn allot_runs(@builtin(local_invocation_index) thread: u32) {
    if thread == 0u { atomicStore(&listed, 0u); }
    let share = share_of(thread, select(0u, grid.chunks.x * grid.chunks.z, is_due()));
    var count = 0u;
    for (var tile = share.x; tile < share.y; tile++) { count += tile_runs[tile]; }
    let room = arrayLength(&solid_runs.items) - sheet_count();
    var end = rank_and_total(thread, SUM_THREADS, count).x;
    for (var tile = share.x; tile < share.y; tile++) {
        let first = end;
        end += tile_runs[tile];
        tile_runs[tile] = select(NO_ROOM, first, end < room);
        if end < room { atomicMax(&listed, end); }
    }
    workgroupBarrier();
    let total = atomicLoad(&listed);
    if is_due() {
        // The nodes after the runs' stand for the bodies that were turning.
        for (var id = thread; id < end_of_bodies(); id += SUM_THREADS) { start_node(total + 1u + id); }
    }
    if thread != 0u { return; }
    dispatch_threads(RUNS, total);
    if is_due() {
        start_node(GROUND);
        solid_runs.in_use = 0u;
        solid_runs.count = total;
        solid_signatures.may_wait = u32(total >= LARGE_SURVEY);
    }
}

@compute @workgroup_size(32)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let sheet = group.x * 32u + thread;
    let foot = foot_of_sheet(sheet);
    // A tile for which there is no room is all bedrock.
    if tile_runs[group.x] == NO_ROOM { solid_runs.items[sheet].label = grid.size.y; }
    var run = solid_runs.items[sheet].row + tile_runs[group.x] + 1u;
    solid_runs.items[sheet].row = run;
    for (var y = next_height(foot, i32(solid_runs.items[sheet].label)); y < i32(grid.size.y); y = step_up(foot, y)) {
        let origin = foot + UP * y;
        let rigid = is_rigid(load_row(row_index(origin)));
        let starts = starts_of(rigid, origin);
        for (var left = starts; left != 0u; left = without_lowest_bit(left)) {
            // Adding a start's bit carries through the cells that follow it.
            let start = left & ~without_lowest_bit(left);
            let span = (rigid & ~starts) | start;
            let cells = span & ~(span + start);
            solid_runs.items[record_of(run)].row = row_number(origin);
            atomicStore(&solid_runs.items[record_of(run)].cells, cells);
            label_run(run, run, look_up_seams(origin, cells).w);
            start_node(run);
            run++;
        }
    }
    atomicStore(&solid_runs.items[sheet].cells, run);
}
