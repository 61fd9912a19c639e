// A workgroup takes a column of bands: a thread for each z, in each of several segments. It sweeps
// up the column once for each cell that its fastest patch drops on this tick.
// From Rust: Column, awake_columns, SEGMENTS.

import package::bits::{flag, highest_bit};
import package::fixed::quotients;
import package::flight::flyers::{aloft_index, flyers_word};
import package::grid::addressing::{CHUNK_ROWS, CHUNK_SIDE, NEXT_LAYER, UP, chunk_index, chunk_of, grid, row_index};
import package::grid::cells::{load_row, row_at, store_row};
import package::grid::dirty::{BAND, bands_between, mark_rows_dirty, raise_dirty};
import package::grid::row::{OUTSIDE, Row, mix_rows, row_of};
import package::materials::phases::{falls, floats, is_fluid, is_gas};
import package::random::hash_cell;
import package::sim::row_flags::{IMPACT, RowFlags, band_holds_index, flags_of};
import package::sim::speeds::{
    Dither, FALL_UNIT, FASTEST_FALL, FloatingColumns, HARD_LANDING, PATCH_SIDE, Patches, bytes_of, cells_of_patches,
    counts_in, falling_speeds, floating_columns, gain_on, packed_patches_at, patches_at, store_patches,
    unpack_patches,
};
import package::sim::stacks::{Footing, Segment, Sweep, drop_onto, due_cells, due_in, footing_over, if_last, summarize};

var<storage, read_write> chunk_holds: array<atomic<u32>>;
var<storage, read_write> row_flags: array<RowFlags>;

var<workgroup> segments: array<array<Segment, 32>, max(SEGMENTS - 1u, 1u)>;
var<workgroup> fastest_in_line: array<atomic<u32>, 32>;
var<workgroup> fastest_in_column: u32;

struct Walk {
    // The row that the walk is at, and the cells that dropped out of it. Its cells in flight, and those
    // that float down, have no part in their patch's speed.
    at: Footing,
    dropped: u32,
    uncounted: u32,
    // In these patches, a byte each: the cells that are in the air, and those that have just landed.
    in_air: u32,
    landed: u32,
    // In this chunk, the columns and layers that changed or are in the air. In this band, all that its rows hold.
    columns: u32,
    layers: u32,
    holds: u32,
}

// What a row's patches do in this sweep: the columns that are due to drop, and those that would land hard.
struct Pace { due: u32, hard: u32 }

fn pace_of(patches: Patches, sweep: Sweep) -> Pace {
    return Pace(due_in(patches, sweep), cells_of_patches(falling_speeds(patches) >= vec4u(HARD_LANDING)));
}

// A row, and its cells that are in flight.
struct Above { row: Row, aloft: u32 }

fn load_above(index: u32, sweep: Sweep) -> Above { return Above(load_row(index), flyers_word(sweep.first_aloft + index)); }

// Lets `above` drop into the walk's row, which is then final, and steps up.
fn climb(walk: Walk, above: Above, pace: Pace, sweep: Sweep, first: u32, y: u32) -> Walk {
    let drop = drop_onto(walk.at, above.row, above.aloft, due_cells(above.row, pace.due, sweep), sweep);
    let row = mix_rows(walk.at.row, above.row, drop.cells);
    let changed = drop.cells | walk.dropped;
    if changed != 0u { store_row(first + y * NEXT_LAYER, row); }

    let in_air = falls(row) & ~walk.at.firm;
    let heavy = ~((drop.cells & floats(above.row)) | (~drop.cells & walk.uncounted));
    let landed = drop.cells & walk.at.firm & heavy;
    var flags = RowFlags();
    if sweep.is_last {
        flags = flags_of(row, drop.cells | in_air, ~is_fluid(drop.footing.row) & drop.footing.firm);
        flags.holds |= flag(landed & pace.hard, IMPACT);
        row_flags[first + y * NEXT_LAYER] = flags;
    }
    return Walk(
        drop.footing, drop.cells, above.aloft | floats(above.row),
        walk.in_air + counts_in(in_air & heavy), walk.landed + counts_in(landed),
        walk.columns | changed | in_air, walk.layers | flag(changed | in_air, 1u << y), walk.holds | flags.holds,
    );
}

// The mean speed of the cells that stayed, those that came from above, and any that have only now
// begun to fall. `left` and `came` are counts, a byte for each patch.
fn carried(own: Patches, above: Patches, left: u32, came: u32, walk: Walk, gain: u32) -> Patches {
    let count = bytes_of(walk.in_air);
    let landed = bytes_of(walk.landed);
    let entered = min(bytes_of(came), count);
    let gone = bytes_of(left) + landed;
    let stayed = min(max(own.count, gone) - gone, count - entered);
    let momentum = own.speed * stayed + falling_speeds(above) * entered;
    let speed = min(quotients(momentum + count / 2u, count) + gain, vec4u(FASTEST_FALL));
    let impact = select(vec4u(0u), max(falling_speeds(own), falling_speeds(above)), landed != vec4u(0u));
    return Patches(count, select(impact, speed, count != vec4u(0u)));
}

// The lowest row of the next segment, and its patches, as they were before that began its sweep.
struct Seam { y: i32, above: Above, patches: vec2u }

// `index` is of the row at height `y`, unless that is over the world.
fn above_at(y: i32, index: u32, ceiling: i32, seam: Seam, sweep: Sweep) -> Above {
    if y == seam.y { return seam.above; }
    if y >= ceiling { return Above(row_of(OUTSIDE), 0u); }
    return load_above(index, sweep);
}

fn patches_above(cell: vec3i, ceiling: i32, seam: Seam) -> vec2u {
    if cell.y == seam.y { return seam.patches; }
    if cell.y >= ceiling { return vec2u(0u); }
    return packed_patches_at(cell);
}

fn raise_holds(index: u32, holds: u32) {
    if (holds & ~atomicLoad(&chunk_holds[index])) != 0u { atomicOr(&chunk_holds[index], holds); }
}

// Whether a walk at height `y` has more to do. The highest segment follows its stacks on through sleeping bands.
fn goes_on(walk: Walk, y: i32, top: i32, seam: Seam) -> bool {
    return y < top || (seam.y != top && (walk.dropped | (falls(walk.at.row) & ~walk.at.firm)) != 0u);
}

// Takes a walk at the row of `foot` to the lowest of the next chunk, or to where it ends.
fn fall_in_chunk(foot: vec3i, top: i32, start: Walk, seam: Seam, sweep: Sweep) -> Walk {
    let origin = vec3i(foot.x, foot.y & -CHUNK_SIDE, foot.z);
    let first = row_index(origin);
    let next_first = row_index(origin + vec3i(0, CHUNK_SIDE, 0));
    let ceiling = i32(grid.chunks.y) * CHUNK_SIDE;
    var walk = Walk(start.at, start.dropped, start.uncounted, 0u, 0u, 0u, 0u, 0u);
    // Patches stay packed while they wait, which takes a quarter of the registers.
    var own = packed_patches_at(foot);
    var y = u32(foot.y - origin.y);
    var holds = 0u;
    // Loops here test at the bottom, which spares lavapipe a turn with every lane off.
    loop {
        let floor = origin + vec3i(0, i32(y), 0);
        let end = y + u32(PATCH_SIDE);
        let next = patches_above(floor + vec3i(0, PATCH_SIDE, 0), ceiling, seam);
        let pace = pace_of(unpack_patches(own), sweep);
        let next_pace = pace_of(unpack_patches(next), sweep);
        let left = counts_in(walk.dropped & ~walk.uncounted);
        walk.in_air = 0u;
        walk.landed = 0u;
        walk.holds = 0u;
        loop {
            // The loads come first so that a GPU waits for several at once, as far as its registers go.
            @if(!wide) let lower = load_above(first + (y + 1u) * NEXT_LAYER, sweep);
            @if(!wide) let reached = y + 2u;
            @if(wide) let reached = y + 1u;
            let upper = above_at(origin.y + i32(reached), select(next_first, first + reached * NEXT_LAYER, reached < u32(CHUNK_SIDE)), ceiling, seam, sweep);
            @if(!wide) { walk = climb(walk, lower, pace, sweep, first, y); }
            let is_next_patch = reached == end;
            // A GPU has no registers to keep them in beside a wide row.
            @if(wide && !cpu) let upper_pace = pace_of(unpack_patches(select(own, next, is_next_patch)), sweep);
            @if(!wide || cpu) let upper_pace = Pace(select(pace.due, next_pace.due, is_next_patch), select(pace.hard, next_pace.hard, is_next_patch));
            walk = climb(walk, upper, upper_pace, sweep, first, reached - 1u);
            y = reached;
            continuing { break if (y & u32(PATCH_SIDE - 1)) == 0u; }
        }
        let gain = gain_on(sweep.dither.tick_index) & if_last(sweep);
        let patches = carried(unpack_patches(own), unpack_patches(next), left, counts_in(walk.dropped & ~walk.uncounted), walk, gain);
        if any((patches.count | patches.speed | own.xyxy) != vec4u(0u)) { store_patches(floor, patches); }
        if sweep.is_last { raise_holds(band_holds_index(first / CHUNK_ROWS, y / u32(BAND) - 1u), walk.holds); }
        holds |= walk.holds;
        own = next;
        continuing { break if y == u32(CHUNK_SIDE) || !goes_on(walk, origin.y + i32(y), top, seam); }
    }
    let lowest = origin + vec3i(0, i32(firstTrailingBit(walk.layers)), 0);
    mark_rows_dirty(lowest, origin + vec3i(0, i32(highest_bit(walk.layers)), 0), walk.columns);
    // What is in the air here may be in the band below before that hears of it.
    let under = max(lowest - BAND * UP, vec3i(0));
    if walk.layers != 0u { raise_dirty(chunk_index(chunk_of(under)), bands_between(under.y % CHUNK_SIDE, under.y % CHUNK_SIDE)); }
    if sweep.is_last { raise_holds(first / CHUNK_ROWS, holds); }
    return walk;
}

fn fastest_between(origin: vec3i, top: i32) -> u32 {
    var fastest = vec4u(1u);
    for (var cell = origin; cell.y < top; cell.y += PATCH_SIDE) { fastest = max(fastest, falling_speeds(patches_at(cell))); }
    return max(max(fastest.x, fastest.y), max(fastest.z, fastest.w));
}

// Sweeps from `origin` to `top`.
fn sweep_segment(origin: vec3i, top: i32, under: Footing, seam: Seam, sweep: Sweep) {
    let lowest = load_above(row_index(origin), sweep);
    let due = due_cells(lowest.row, due_in(patches_at(origin), sweep), sweep);
    let drop = drop_onto(under, lowest.row, lowest.aloft, due, sweep);
    var walk = Walk(drop.footing, drop.cells, lowest.aloft | floats(lowest.row), 0u, 0u, 0u, 0u, 0u);
    var foot = origin;
    loop {
        walk = fall_in_chunk(foot, top, walk, seam, sweep);
        foot.y = (foot.y & -CHUNK_SIDE) + CHUNK_SIDE;
        continuing { break if !goes_on(walk, foot.y, top, seam); }
    }
}

// A thread's segment of one z, with the speed of that z's fastest patch and its firm ground.
struct Line { thread: vec2u, origin: vec3i, top: i32, column_top: i32, fastest: u32, firm: u32 }

// A shader with no barrier left in it is much cheaper on lavapipe.
fn wait_for_segments() {
    if SEGMENTS > 1u {
        storageBarrier();
        workgroupBarrier();
    }
}

// Every thread of the workgroup must call it.
fn sweep_line(own: Line, sweep: Sweep) {
    let origin = own.origin;
    let has_work = origin.y < own.top && sweep.number * FALL_UNIT < own.fastest;

    // Whatever a segment needs of the others is read before any of them writes.
    var seam = Seam(-1, Above(), vec2u(0u));
    if SEGMENTS > 1u && has_work && own.top < own.column_top {
        let next = vec3i(origin.x, own.top, origin.z);
        seam = Seam(own.top, load_above(row_index(next), sweep), packed_patches_at(next));
        segments[own.thread.y][own.thread.x] = summarize(next - UP, origin.y, sweep);
    }
    wait_for_segments();
    if has_work {
        var under = Footing(row_of(OUTSIDE), own.firm);
        for (var segment = 0u; segment < min(own.thread.y, SEGMENTS - 1u); segment++) {
            under = footing_over(segments[segment][own.thread.x], under, sweep);
        }
        sweep_segment(origin, own.top, under, seam, sweep);
    }
    wait_for_segments();
}

// Raises a segment's `fastest` to its line's, and gives the fastest that it must keep in step with.
fn share_fastest(thread: vec2u, fastest: ptr<function, u32>) -> u32 {
    if SEGMENTS == 1u { return *fastest; }
    if thread.y == 0u { atomicStore(&fastest_in_line[thread.x], 0u); }
    workgroupBarrier();
    atomicMax(&fastest_in_line[thread.x], *fastest);
    workgroupBarrier();
    if all(thread == vec2u(0u)) {
        var in_column = 0u;
        for (var z = 0; z < CHUNK_SIDE; z++) { in_column = max(in_column, atomicLoad(&fastest_in_line[z])); }
        fastest_in_column = in_column;
    }
    *fastest = atomicLoad(&fastest_in_line[thread.x]);
    return workgroupUniformLoad(&fastest_in_column);
}

@compute @workgroup_size(32, SEGMENTS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let column = awake_columns.items[group.x];
    // Bound first, as Metal refuses arithmetic on a packed member.
    let corner = column.foot;
    let foot = corner + vec3i(0, 0, i32(thread.x));
    let height = ((column.top - foot.y) / BAND + i32(SEGMENTS) - 1) / i32(SEGMENTS) * BAND;
    let origin = foot + i32(thread.y) * height * UP;
    let top = min(origin.y + height, column.top);

    var fastest = fastest_between(origin, top);
    var sweeps_left = (share_fastest(thread.xy, &fastest) + FALL_UNIT - 1u) / FALL_UNIT;
    let dither = Dither(hash_cell(vec3i(foot.x, 0, foot.z), 0u), column.tick_index);
    // Nothing drops out of the lowest segment: the band below would be awake too.
    let own = Line(thread.xy, origin, top, column.top, fastest, ~is_gas(row_at(foot - UP)));

    // Two calls, so that the earlier sweeps are compiled with none of the last one's work.
    while sweeps_left > 1u {
        sweeps_left--;
        sweep_line(own, Sweep(sweeps_left, false, dither, FloatingColumns(), aloft_index(0u)));
    }
    sweep_line(own, Sweep(0u, true, dither, floating_columns(dither), aloft_index(0u)));
}
