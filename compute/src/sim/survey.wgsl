// From Rust: Line, Stirred, stirred_pools, push_spill_lines.

import package::bits::flag;
import package::grid::addressing::{CHUNK_SIDE, address_of, chunk_at, chunk_index, row_index};
import package::grid::cells::{load_row, row_at};
import package::grid::row::{Row, heavier, neighbours_after, neighbours_before, same_class};
import package::materials::phases::{is_fluid, is_liquid, is_powder, stacks};
import package::random::hash_cell;
import package::sim::row_flags::{LANDED, POOL, RowFlags};
import package::sim::spill_flags::{mouth_flag, shore_flag, spill_flags, spills_along_x};
import package::sim::tick::tick;

var<storage, read> row_flags: array<RowFlags>;

// Each layer's starts, by line. For lines along z this is a transposition of what each thread finds.
var<workgroup> starts_by_line: array<array<atomic<u32>, 32>, 8>;

// The neighbours, one step along `heading`, of the cells of `row`.
fn neighbours(row: Row, origin: vec3i, heading: vec3i) -> Row {
    let next = row_at(origin + heading * vec3i(CHUNK_SIDE, 0, 1));
    if heading.x > 0 { return neighbours_after(row, next); }
    if heading.x < 0 { return neighbours_before(next, row); }
    return next;
}

// Where a body of one material ends, along the tick's axis.
struct Ends {
    // Something lighter is beside it.
    shores: u32,
    // It comes out from under a roof.
    mouths: u32,
    // Those mouths that go no deeper than one cell.
    ledges: u32,
}

fn ends_of(row: Row, above: Row, origin: vec3i) -> Ends {
    let axis = tick.spill_axis;
    let ahead = neighbours(row, origin, axis);
    let behind = neighbours(row, origin, -axis);
    let goes_ahead = same_class(row, ahead);
    let goes_behind = same_class(row, behind);
    let opens_ahead = goes_ahead & is_fluid(neighbours(above, origin + vec3i(0, 1, 0), axis));
    let opens_behind = goes_behind & is_fluid(neighbours(above, origin + vec3i(0, 1, 0), -axis));
    return Ends(
        (is_fluid(ahead) & heavier(row, ahead)) | (is_fluid(behind) & heavier(row, behind)),
        ~is_fluid(above) & (opens_ahead | opens_behind),
        ~(goes_ahead & goes_behind),
    );
}

// Overhangs have many ledges, and few lead anywhere, so they take one turn in four. A chunk stays
// awake for four turns after a change, so none is missed.
fn ledges_wait(chunk: u32) -> bool { return (hash_cell(chunk_at(chunk), 0u) + tick.spill_turn) % 4u != 0u; }

// Threads take rows in the order that they lie in memory.
@compute @workgroup_size(8, 8, 4)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let layer = thread.y;
    let line = thread.z * 8u + thread.x;
    atomicStore(&starts_by_line[layer][line], 0u);
    workgroupBarrier();

    let chunk = stirred_pools.items[group.x].chunk;
    let wanted = stirred_pools.items[group.x].wanted;
    let corner = chunk * CHUNK_SIDE + vec3i(0, i32(group.y * 8u + layer), 0);
    let origin = corner + vec3i(0, 0, i32(line));
    let note = row_flags[row_index(origin)];
    if (note.holds & wanted) != 0u {
        let row = load_row(row_index(origin));
        let pool = select(0u, is_liquid(row) & ~note.fell, (wanted & POOL) != 0u);
        let above = row_at(origin + vec3i(0, 1, 0));
        let ends = ends_of(row, above, origin);
        let shores = ends.shores & pool;
        let mouths = ends.mouths & pool;
        let buried_powder = is_powder(row) & ~stacks(row) & ~note.fell & same_class(row, above);
        let cliffs = select(0u, ends.shores & buried_powder, (wanted & LANDED) != 0u);
        let waiting = select(0u, ends.ledges, ledges_wait(chunk_index(chunk)));
        let flags = flag(shores, shore_flag()) | flag(mouths, mouth_flag());
        if (flags & ~atomicLoad(&spill_flags[chunk_index(chunk)])) != 0u { atomicOr(&spill_flags[chunk_index(chunk)], flags); }

        for (var left = shores | (mouths & ~waiting) | cliffs; left != 0u; left &= left - 1u) {
            let cell = vec2u(firstTrailingBit(left), line);
            let along_and_across = select(cell.yx, cell, spills_along_x());
            atomicOr(&starts_by_line[layer][along_and_across.y], 1u << along_and_across.x);
        }
    }
    workgroupBarrier();

    let starts = atomicLoad(&starts_by_line[layer][line]);
    if starts != 0u { push_spill_lines(Line(address_of(corner + tick.spill_axis.zyx * i32(line)), starts)); }
}
