// From Rust: Line, cliff_chunks, push_cliff_lines.

import package::bits::without_lowest_bit;
import package::grid::addressing::{CHUNK_SIDE, number_of, row_index};
import package::grid::cells::{load_row, row_at};
import package::grid::row::{Row, heavier, neighbours_after, neighbours_before, same_class};
import package::materials::phases::{is_fluid, is_powder, stacks};
import package::sim::row_flags::{LANDED, RowFlags};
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

// The cells of a sliding powder that lie under more of it, with something lighter beside them.
fn faces_in(origin: vec3i) -> u32 {
    let row = load_row(row_index(origin));
    let ahead = neighbours(row, origin, tick.slump_axis);
    let behind = neighbours(row, origin, -tick.slump_axis);
    let buried = is_powder(row) & ~stacks(row) & same_class(row, row_at(origin + vec3i(0, 1, 0)));
    return buried & ((is_fluid(ahead) & heavier(row, ahead)) | (is_fluid(behind) & heavier(row, behind)));
}

// Threads take rows in the order that they lie in memory.
@compute @workgroup_size(8, 8, 4)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let layer = thread.y;
    let line = thread.z * 8u + thread.x;
    atomicStore(&starts_by_line[layer][line], 0u);
    workgroupBarrier();

    let corner = cliff_chunks.items[group.x] * CHUNK_SIDE + vec3i(0, i32(group.y * 8u + layer), 0);
    let origin = corner + vec3i(0, 0, i32(line));
    let flags = row_flags[row_index(origin)];
    if (flags.holds & LANDED) != 0u {
        for (var left = faces_in(origin) & ~flags.fell; left != 0u; left = without_lowest_bit(left)) {
            let cell = vec2u(firstTrailingBit(left), line);
            let along_and_across = select(cell.yx, cell, tick.slump_axis.x != 0);
            atomicOr(&starts_by_line[layer][along_and_across.y], 1u << along_and_across.x);
        }
    }
    workgroupBarrier();

    let starts = atomicLoad(&starts_by_line[layer][line]);
    if starts != 0u { push_cliff_lines(Line(number_of(corner + tick.slump_axis.zyx * i32(line)), starts)); }
}
