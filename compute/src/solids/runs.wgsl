// A run is rigid cells side by side in one row, with no seam between them. A sheet is the rows over
// each other in one tile. The survey lists every sheet's runs from the lowest, and indexes the rows that
// have any, so a cell's run is found in a few loads. A solid with no run is an anchor.
// From Rust: RUN_GROUP.

import package::bits::highest_bit;
import package::grid::addressing::{CHUNK_SIDE, bit_of, grid, is_inside};
import package::grid::tiles::tile_count;

// A row's first run, and a bit for each cell at which one starts.
struct RowRuns { first: u32, starts: u32 }

// On this tick, a run's `pressing` cells push a cargo against another part of their body, whose cells there are `towing`.
// A sheet has no more rows with runs than runs, so its nth run keeps the `entry` of its nth such row.
// A sheet's own record has its lowest such `row`, and their number in `body`. Its `entry` has its first run, and its `piece` the
// height of its bedrock: full rows from the floor up, which need no runs.
struct Run { row: u32, cells: atomic<u32>, piece: u32, body: u32, pressing: atomic<u32>, towing: atomic<u32>, entry: RowRuns }

// `in_use` counts the records that a save needs, which is none unless something is moving.
struct Runs { in_use: u32, @size(28) count: u32, items: array<Run> }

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

// The records whose entries may be a row's, from `low` to `high`. Once it is found they are none, and `first` is its first run.
struct Search { low: i32, high: i32, first: u32 }

// Each entry is at least a row over the last, so any one of them bounds the search on both sides.
fn narrowed(search: Search, at: i32, row: u32) -> Search {
    if search.low > search.high { return search; }
    let first = solid_runs.items[at].entry.first;
    let rise = i32(row - solid_runs.items[record_of(first)].row);
    if rise == 0 { return Search(at + 1, at, first); }
    if rise > 0 { return Search(at + 1, min(search.high, at + rise), GROUND); }
    return Search(max(search.low, at + rise), at - 1, GROUND);
}

fn halved(search: Search, row: u32) -> Search { return narrowed(search, (search.low + search.high) >> 1u, row); }

// Those of a cell's row at the last survey. Outside the world there are none.
fn runs_at(cell: vec3i) -> RowRuns {
    if !is_inside(cell) { return RowRuns(); }
    let sheet = &solid_runs.items[sheet_of(cell)];
    let row = row_number(cell);
    let low = i32(record_of((*sheet).entry.first));
    // With no empty row between it and the lowest, the first guess is right.
    let high = low + min(i32(row - (*sheet).row), i32((*sheet).body) - 1);
    var search = narrowed(Search(low, high, GROUND), high, row);
    // Two halvings a turn spare lavapipe's budget of turns, in a walk through a whole body.
    while search.low <= search.high { search = halved(halved(search, row), row); }
    if search.first == GROUND { return RowRuns(); }
    return RowRuns(search.first, solid_runs.items[search.high].entry.starts);
}

// How many of a row's runs start at `x` or before.
fn runs_up_to(runs: RowRuns, x: u32) -> u32 { return countOneBits(runs.starts << (31u - x)); }

// The first of the masked cells of a row, and all the others that share its run.
struct Touch { run: u32, cells: u32 }

fn first_touch(runs: RowRuns, cells: u32) -> Touch {
    let x = firstTrailingBit(cells) % 32u;
    let run = runs.first + max(runs_up_to(runs, x), 1u) - 1u;
    let shared_cells = cells & cells_of(run);
    if run == GROUND || (shared_cells & (1u << x)) == 0u { return Touch(GROUND, 1u << x); }
    return Touch(run, shared_cells);
}

// The run that held a cell at the last survey, or GROUND.
fn run_at(cell: vec3i) -> u32 { return first_touch(runs_at(cell), bit_of(cell)).run; }

// Those of the masked cells of a row that were this body's at the last survey, and those that are `pressing` and `towing`.
fn members_at(origin: vec3i, cells: u32, id: u32) -> vec3u {
    var found = vec3u(0u);
    if cells == 0u { return found; }
    let runs = runs_at(origin);
    let end = runs.first + runs_up_to(runs, highest_bit(cells));
    for (var run = runs.first + max(runs_up_to(runs, firstTrailingBit(cells)), 1u) - 1u; run < end; run++) {
        let own = cells_of(run) & cells;
        let it = &solid_runs.items[record_of(run)];
        if own != 0u && body_of(run) == id { found |= vec3u(own) & vec3u(own, atomicLoad(&(*it).pressing), atomicLoad(&(*it).towing)); }
    }
    return found;
}

// The most workgroups that a pass has along x.
const MOST_GROUPS = 1u << 15u;

fn rank_of(thread: vec3u) -> u32 { return thread.y * MOST_GROUPS * RUN_GROUP + thread.x; }

// A thread's run, in a pass over all of them. Past the last it is GROUND.
fn run_for(thread: vec3u) -> u32 { return select(GROUND, rank_of(thread) + 1u, rank_of(thread) < solid_runs.count); }
