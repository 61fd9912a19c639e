// A run is rigid cells side by side in one row, with no seam between them. A sheet is the rows over
// each other in one tile. The survey lists every sheet's runs from the lowest, so a cell's run is found
// by a short search. A solid with no run is an anchor.
// From Rust: RUN_GROUP.

import package::grid::addressing::{CHUNK_SIDE, bit_of, grid};
import package::grid::tiles::tile_count;

// On this tick, a run's `pressing` cells push a cargo against another part of their body, whose cells there are `towing`.
// A sheet's record has the first three words for its first run, the next sheet's first, and the height of its
// bedrock: full rows from the floor up, which need no runs.
struct Run { row: u32, cells: atomic<u32>, piece: u32, body: u32, pressing: atomic<u32>, towing: atomic<u32> }

// `in_use` counts the records that a save needs, which is none unless something is moving.
struct Runs { in_use: u32, @size(20) count: u32, items: array<Run> }

var<storage, read_write> solid_runs: Runs;

// The run that stands for the floor and every anchor.
const GROUND = 0u;

fn sheet_count() -> u32 { return tile_count() * u32(CHUNK_SIDE); }

fn sheet_of(cell: vec3i) -> u32 {
    let column = vec2u(cell.xz);
    return ((column.y >> 5u) * grid.chunks.x + (column.x >> 5u)) * u32(CHUNK_SIDE) + (column.y & 31u);
}

fn foot_of_sheet(sheet: u32) -> vec3i {
    let tile = sheet >> 5u;
    return vec3i(vec3u(tile % grid.chunks.x * 32u, 0u, tile / grid.chunks.x * 32u + (sheet & 31u)));
}

fn height_bits() -> u32 { return 32u - countLeadingZeros(grid.size.y); }

// A row's position as one number, of at most 28 bits.
fn row_number(cell: vec3i) -> u32 { return (sheet_of(cell) << height_bits()) | u32(cell.y); }

fn row_numbered(number: u32) -> vec3i {
    return foot_of_sheet(number >> height_bits()) + vec3i(0, i32(extractBits(number, 0u, height_bits())), 0);
}

fn record_of(run: u32) -> u32 { return sheet_count() + run; }

fn origin_of_run(run: u32) -> vec3i { return row_numbered(solid_runs.items[record_of(run)].row); }

fn cells_of(run: u32) -> u32 { return atomicLoad(&solid_runs.items[record_of(run)].cells); }

fn piece_of(run: u32) -> u32 { return solid_runs.items[record_of(run)].piece; }

fn body_of(run: u32) -> u32 { return solid_runs.items[record_of(run)].body; }

fn set_piece(run: u32, piece: u32) { solid_runs.items[record_of(run)].piece = piece; }

fn set_body(run: u32, body: u32) { solid_runs.items[record_of(run)].body = body; }

fn is_bedrock(cell: vec3i) -> bool { return cell.y < i32(solid_runs.items[sheet_of(cell)].piece); }

// The half of a range of runs that has the first from this row up.
fn halved(range: vec2u, row: u32) -> vec2u {
    if range.x == range.y { return range; }
    let middle = (range.x + range.y) / 2u;
    return select(vec2u(range.x, middle), vec2u(middle + 1u, range.y), solid_runs.items[record_of(middle)].row < row);
}

// The first run from a cell's row up, and the end of its sheet's. Outside the world there are none.
fn runs_from(cell: vec3i) -> vec2u {
    if any(vec3u(cell) >= grid.size) { return vec2u(0u); }
    let sheet = sheet_of(cell);
    let row = row_number(cell);
    let end = atomicLoad(&solid_runs.items[sheet].cells);
    var range = vec2u(solid_runs.items[sheet].row, end);
    // Three halvings a turn spare lavapipe's budget of turns, in a walk through a whole body.
    loop {
        range = halved(halved(halved(range, row), row), row);
        continuing { break if range.x == range.y; }
    }
    return vec2u(range.x, end);
}

// The run that held a cell at the last survey, or GROUND.
fn run_at(cell: vec3i) -> u32 {
    let runs = runs_from(cell);
    for (var run = runs.x; run < runs.y && solid_runs.items[record_of(run)].row == row_number(cell); run++) {
        if (cells_of(run) & bit_of(cell)) != 0u { return run; }
    }
    return GROUND;
}

// Those of the masked cells of a row that were this body's at the last survey, and those that are `pressing` and `towing`.
fn members_at(origin: vec3i, cells: u32, id: u32) -> vec3u {
    var found = vec3u(0u);
    if cells == 0u { return found; }
    let runs = runs_from(origin);
    for (var run = runs.x; run < runs.y && solid_runs.items[record_of(run)].row == row_number(origin); run++) {
        let own = cells_of(run) & cells;
        let it = &solid_runs.items[record_of(run)];
        if own != 0u && body_of(run) == id { found |= vec3u(own) & vec3u(own, atomicLoad(&(*it).pressing), atomicLoad(&(*it).towing)); }
    }
    return found;
}

// The first of the masked cells of a row, and all the others that share its run.
struct Touch { run: u32, cells: u32 }

fn first_touch(origin: vec3i, cells: u32) -> Touch {
    let x = firstTrailingBit(cells);
    let run = run_at(origin + vec3i(i32(x), 0, 0));
    return Touch(run, select(cells_of(run) & cells, 1u << x, run == GROUND));
}

// The most workgroups that a pass has along x.
const MOST_GROUPS = 1u << 15u;

fn rank_of(thread: vec3u) -> u32 { return thread.y * MOST_GROUPS * RUN_GROUP + thread.x; }

// A thread's run, in a pass over all of them. Past the last it is GROUND.
fn run_for(thread: vec3u) -> u32 { return select(GROUND, rank_of(thread) + 1u, rank_of(thread) < solid_runs.count); }
