// The gas under a stack is handed up through it, like a bubble, and so the stack drops by one.
// A workgroup takes a column of chunks: a thread for each z, in each of several segments.
// From Rust: Column, awake_columns, SEGMENTS.

import package::bits::{flag, highest_bit};
import package::grid::addressing::{CHUNK_SIDE, NEXT_LAYER, chunk_index, chunk_of, row_index};
import package::grid::cells::{load_row, row_at, store_row};
import package::grid::dirty::mark_rows_dirty;
import package::grid::row::{OUTSIDE, Row, mix_rows, row_of};
import package::materials::phases::{falls, is_gas};
import package::sim::row_flags::{RowFlags, flags_of};

var<storage, read_write> chunk_holds: array<atomic<u32>>;
var<storage, read_write> row_flags: array<RowFlags>;

// For each column of each segment, the highest cell that does not fall, if there is one.
var<workgroup> bases: array<array<Row, 32>, SEGMENTS>;

struct Walk {
    // The row that the walk is at, after its own cells have dropped out of it, and those cells.
    row: Row,
    dropped: u32,
    // In this chunk: the columns and layers that changed, and all that its rows hold.
    columns: u32,
    layers: u32,
    holds: u32,
}

// Lets `above` drop into the walk's row, which is then final, and steps up.
fn climb(walk: Walk, above: Row, first: u32, y: u32) -> Walk {
    let filled = falls(above) & is_gas(walk.row);
    let row = mix_rows(walk.row, above, filled);
    let changed = filled | walk.dropped;
    if changed != 0u { store_row(first + y * NEXT_LAYER, row); }
    let flags = flags_of(row, filled);
    row_flags[first + y * NEXT_LAYER] = flags;
    return Walk(
        mix_rows(above, walk.row, filled), filled,
        walk.columns | changed, walk.layers | flag(changed, 1u << y), walk.holds | flags.holds,
    );
}

// Takes a walk at the chunk's lowest row, and returns it at `above`, the lowest of the next.
fn fall_in_chunk(origin: vec3i, start: Walk, above: Row) -> Walk {
    let first = row_index(origin);
    var walk = Walk(start.row, start.dropped, 0u, 0u, 0u);
    var y = 0u;
    // Loops here test at the bottom, which spares lavapipe a turn with every lane off.
    loop {
        // The loads come first so that a GPU waits for several at once, as far as its registers go.
        let at = first + y * NEXT_LAYER;
        @if(!wide) {
            var rows = array(load_row(at + NEXT_LAYER), load_row(at + 2u * NEXT_LAYER), load_row(at + 3u * NEXT_LAYER), above);
            if y + 4u < u32(CHUNK_SIDE) { rows[3] = load_row(at + 4u * NEXT_LAYER); }
            walk = climb(walk, rows[0], first, y);
            walk = climb(walk, rows[1], first, y + 1u);
            walk = climb(walk, rows[2], first, y + 2u);
            walk = climb(walk, rows[3], first, y + 3u);
            y += 4u;
        }
        @if(wide) {
            var next = above;
            if y + 1u < u32(CHUNK_SIDE) { next = load_row(at + NEXT_LAYER); }
            walk = climb(walk, next, first, y);
            y += 1u;
        }
        continuing { break if y == u32(CHUNK_SIDE); }
    }
    let lowest = origin + vec3i(0, i32(firstTrailingBit(walk.layers)), 0);
    mark_rows_dirty(lowest, origin + vec3i(0, i32(highest_bit(walk.layers)), 0), walk.columns);
    let chunk = chunk_index(chunk_of(origin));
    if (walk.holds & ~atomicLoad(&chunk_holds[chunk])) != 0u { atomicOr(&chunk_holds[chunk], walk.holds); }
    return walk;
}

// Looks down from `top` to `bottom` until every column has shown a cell that does not fall.
fn find_bases(top: vec3i, bottom: i32) -> Row {
    var cell = top;
    var found = load_row(row_index(cell));
    while falls(found) != 0u && cell.y > bottom {
        cell.y--;
        found = mix_rows(found, load_row(row_index(cell)), falls(found));
    }
    return found;
}

@compute @workgroup_size(32, SEGMENTS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let column = awake_columns.items[group.x];
    let height = (column.length + i32(SEGMENTS) - 1) / i32(SEGMENTS) * CHUNK_SIDE;
    let column_top = (column.lowest.y + column.length) * CHUNK_SIDE;
    // Bound first, as Metal refuses arithmetic on a packed member.
    let lowest_chunk = column.lowest;
    var origin = lowest_chunk * CHUNK_SIDE + vec3i(0, i32(thread.y) * height, i32(thread.x));
    let top = min(origin.y + height, column_top);
    let has_work = origin.y < top;

    // Whatever a segment needs of the others is read before any of them writes.
    var over_top = Row();
    if has_work && top < column_top {
        over_top = load_row(row_index(vec3i(origin.x, top, origin.z)));
        bases[thread.y][thread.x] = find_bases(vec3i(origin.x, top - 1, origin.z), origin.y);
    }
    storageBarrier();
    workgroupBarrier();
    if !has_work { return; }

    // Nothing drops out of the lowest segment: the chunk below would be awake too.
    var rising = row_of(OUTSIDE);
    for (var segment = 0u; segment < thread.y; segment++) {
        let base = bases[segment][thread.x];
        rising = mix_rows(base, rising, falls(base));
    }
    let lowest = load_row(row_index(origin));
    let dropped = falls(lowest) & is_gas(rising);
    var walk = Walk(mix_rows(lowest, rising, dropped), dropped, 0u, 0u, 0u);

    // The highest segment follows its bubbles on through sleeping chunks.
    loop {
        let next = origin + vec3i(0, CHUNK_SIDE, 0);
        var above = over_top;
        if next.y != top || top == column_top { above = row_at(next); }
        walk = fall_in_chunk(origin, walk, above);
        origin = next;
        continuing { break if origin.y >= top && (top < column_top || walk.dropped == 0u); }
    }
}
