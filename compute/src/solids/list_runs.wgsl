// Counts each sheet's runs, gives them their places in the order of the sheets, and lists them.
// A workgroup takes a tile, and a thread a section of a sheet, which is all of it unless the world is tall.
// From Rust: SECTIONS.

import package::bits::{highest_bit, without_lowest_bit};
import package::grid::addressing::{CHUNK_SIDE, UP, chunk_of, grid, row_index};
import package::grid::cells::{load_row, row_at};
import package::grid::row::ALL;
import package::grid::tiles::tile_count;
import package::prefix_sum::{SUM_THREADS, rank_and_total, share_of};
import package::solids::bodies::end_of_bodies;
import package::solids::dispatches::{RUNS, dispatch_threads};
import package::solids::matter::{is_rigid, is_structural};
import package::solids::room::asking_for;
import package::solids::runs::{GROUND, RowRuns, foot_of_sheet, record_of, row_number, set_piece, solid_runs};
import package::solids::seams::{look_up_seams, seam_table, store_seams};
import package::solids::signatures::{HAS_LOOSE, HAS_RIGID, signature_index, solid_signatures};
import package::solids::tallies::{clear_hangers, start_node};

// For each tile, how many runs it has, and then how many are before it.
var<storage, read_write> tile_runs: array<u32>;

// For each section, how many of its tile's runs are before it, and how many of its sheet's rows with runs.
var<storage, read_write> section_runs: array<vec2u>;

const TILE_THREADS = 32u * SECTIONS;
const NO_ROOM = 0xffffffffu;
// After a survey of so many runs the next waits a turn, and one more for each doubling.
const LARGE_SURVEY = 50000u;
const LONGEST_WAIT = 3u;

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

fn is_full(origin: vec3i) -> bool { return is_structural(row_at(origin)) == ALL; }

fn height_of_bedrock(foot: vec3i) -> i32 {
    var origin = foot;
    while is_full(origin) && all(look_up_seams(origin, 0u).xyz == vec3u(0u)) { origin.y++; }
    return origin.y;
}

// The heights that a thread's section begins and ends at.
fn section_of(thread: u32, bedrock: i32) -> vec2i {
    return max(vec2i((thread % SECTIONS + vec2u(0u, 1u)) * grid.size.y / SECTIONS), vec2i(bedrock));
}

// For the host, which may ask before there are signatures or a table of seams.
@compute @workgroup_size(32)
fn estimate_runs(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    var origin = foot_of_sheet(group.x * 32u + thread);
    while is_full(origin) { origin.y++; }
    var count = 0u;
    for (; origin.y < i32(grid.size.y); origin.y++) {
        let rigid = is_rigid(load_row(row_index(origin)));
        count += countOneBits(rigid & ~(rigid << 1u));
    }
    let sums = rank_and_total(thread, 32u, count);
    if thread == 0u { tile_runs[group.x] = sums.y; }
}

@compute @workgroup_size(TILE_THREADS)
fn count_runs(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let sheet = group.x * 32u + thread / SECTIONS;
    let foot = foot_of_sheet(sheet);
    let bedrock = height_of_bedrock(foot);
    let section = section_of(thread, bedrock);
    var count = vec2u(0u);
    for (var y = next_height(foot, section.x); y < section.y; y = step_up(foot, y)) {
        let origin = foot + UP * y;
        let starts = starts_of(is_rigid(load_row(row_index(origin))), origin);
        count += vec2u(countOneBits(starts), u32(starts != 0u));
    }
    let own = group.x * TILE_THREADS + thread;
    section_runs[own] = count;
    storageBarrier();
    var before = vec2u(0u);
    var in_sheet = vec2u(0u);
    for (var at = sheet * SECTIONS; at < (sheet + 1u) * SECTIONS; at++) {
        if at == own { before = in_sheet; }
        in_sheet += section_runs[at];
    }
    storageBarrier();
    let sums = rank_and_total(thread / SECTIONS, 32u, in_sheet.x);
    section_runs[own] = before + vec2u(sums.x, 0u);
    solid_runs.items[sheet].body = in_sheet.y;
    solid_runs.items[sheet].piece = u32(bedrock);
    if thread == 0u { tile_runs[group.x] = sums.y; }
}

// The runs and the tiles that there is room for.
var<workgroup> listed: array<atomic<u32>, 2>;

// If some tiles had no room, the next survey starts half way through those that had.
fn note_survey(runs: u32, tiles: u32, all_runs: u32) {
    let links = max(atomicLoad(&seam_table.counts[0]), atomicLoad(&seam_table.counts[1]));
    var agenda = asking_for(solid_signatures.agenda, vec3u(all_runs, links, 0u));
    let passed = select(max(tiles / 2u, 1u), tiles, tiles == tile_count());
    agenda.first_tile = select(agenda.first_tile + passed, 0u, tiles == tile_count()) % tile_count();
    agenda.tiles_owed -= min(agenda.tiles_owed, passed);
    agenda.wait = min(highest_bit((2u * runs / LARGE_SURVEY) | 1u), LONGEST_WAIT);
    solid_signatures.agenda = agenda;
}

@compute @workgroup_size(SUM_THREADS)
fn allot_runs(@builtin(local_invocation_index) thread: u32) {
    if thread < 2u { atomicStore(&listed[thread], 0u); }
    let share = share_of(thread, tile_count());
    let first_tile = solid_signatures.agenda.first_tile;
    let room = solid_signatures.agenda.room.x;
    var count = 0u;
    for (var at = share.x; at < share.y; at++) { count += tile_runs[(first_tile + at) % tile_count()]; }
    let sums = rank_and_total(thread, SUM_THREADS, count);
    var end = sums.x;
    for (var at = share.x; at < share.y; at++) {
        let tile = (first_tile + at) % tile_count();
        let first = end;
        end += tile_runs[tile];
        tile_runs[tile] = select(NO_ROOM, first, end < room);
        if end < room {
            atomicMax(&listed[0], end);
            atomicMax(&listed[1], at + 1u);
        }
    }
    workgroupBarrier();
    storageBarrier();
    let total = atomicLoad(&listed[0]);
    // The nodes after the runs' stand for the bodies that were turning.
    for (var id = thread; id < end_of_bodies(); id += SUM_THREADS) { start_node(total + 1u + id); }
    store_seams(thread, SUM_THREADS);
    if thread != 0u { return; }
    dispatch_threads(RUNS, total);
    start_node(GROUND);
    solid_runs.in_use = 0u;
    solid_runs.count = total;
    note_survey(total, atomicLoad(&listed[1]), sums.y);
}

// The survey is about to say again which chunks have loose pieces.
fn forget_loose(chunk: vec3i) {
    let at = signature_index(chunk);
    if (atomicAnd(&solid_signatures.items[at].flags, ~HAS_LOOSE) & HAS_LOOSE) == 0u { solid_signatures.items[at].contacts = 0u; }
}

@compute @workgroup_size(TILE_THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let sheet = group.x * 32u + thread / SECTIONS;
    let foot = foot_of_sheet(sheet);
    let has_room = tile_runs[group.x] != NO_ROOM;
    for (var y = thread; y < grid.chunks.y && has_room; y += TILE_THREADS) { forget_loose(chunk_of(foot) + UP * i32(y)); }
    // A tile for which there is no room is all bedrock, until its turn comes.
    if !has_room {
        solid_runs.items[sheet].piece = grid.size.y;
        solid_runs.items[sheet].body = 0u;
        return;
    }
    let before = section_runs[group.x * TILE_THREADS + thread];
    let first = tile_runs[group.x] + section_runs[sheet * SECTIONS].x + 1u;
    var run = tile_runs[group.x] + before.x + 1u;
    var entry = first + before.y;
    let section = section_of(thread, i32(solid_runs.items[sheet].piece));
    for (var y = next_height(foot, section.x); y < section.y; y = step_up(foot, y)) {
        let origin = foot + UP * y;
        let rigid = is_rigid(load_row(row_index(origin)));
        let starts = starts_of(rigid, origin);
        if starts == 0u { continue; }
        if run == first {
            solid_runs.items[sheet].row = row_number(origin);
            solid_runs.items[sheet].entry.first = first;
        }
        solid_runs.items[record_of(entry)].entry = RowRuns(run, starts);
        entry++;
        for (var left = starts; left != 0u; left = without_lowest_bit(left)) {
            // Adding a start's bit carries through the cells that follow it.
            let start = left & ~without_lowest_bit(left);
            let span = (rigid & ~starts) | start;
            let cells = span & ~(span + start);
            solid_runs.items[record_of(run)].row = row_number(origin);
            atomicStore(&solid_runs.items[record_of(run)].cells, cells);
            clear_hangers(run);
            atomicStore(&solid_runs.items[record_of(run)].towing, 0u);
            set_piece(run, run);
            start_node(run);
            run++;
        }
    }
}
