// Liquid in a source's way is pushed up if there is air above, and the flow then spreads it. If not, it is pumped.
// From Rust: active_sites.

import package::bits::without_lowest_bit;
import package::fixed::halves;
import package::flow::lift::insert_cell;
import package::flow::pumps::pump;
import package::grid::addressing::{CHUNK_SIDE, chunk_at, grid};
import package::grid::cells::{change_cell, code_at};
import package::grid::dirty::mark_dirty;
import package::grid::row::{EMPTY, row_of};
import package::heat::crust::{FROM_SPRING, is_crust_of};
import package::materials::phases::is_mobile;
import package::sim::sources::source::{GROUP_SIZE, lift_index, lifts};

// The first cell from `start` up that is air or solid.
fn air_or_solid(start: vec3i) -> vec3i {
    var cell = start - vec3i(0, 1, 0);
    var code = EMPTY;
    loop {
        cell.y++;
        code = code_at(cell);
        continuing { break if code == EMPTY || is_mobile(row_of(code)) == 0u; }
    }
    return cell;
}

// A spring that its own crust shuts in melts a cell of that instead.
fn emit(cell: vec3i, code: u32, is_spring: bool) {
    let top = air_or_solid(cell);
    let over = code_at(top);
    if over == EMPTY {
        mark_dirty(cell, vec3i(cell.x, insert_cell(cell, code), cell.z));
    } else if is_spring && is_crust_of(row_of(over), code) != 0u {
        change_cell(top, over, code);
        mark_dirty(top, top);
    } else {
        pump(cell, code);
    }
}

// A workgroup for each chunk. Where two are over each other, whichever comes first takes a column.
@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let corner = chunk_at(active_sites.items[group.x].z).xz * CHUNK_SIDE;
    let side = u32(CHUNK_SIDE);
    var asked = 0u;
    for (var z = thread / side; z < side; z += GROUP_SIZE / side) {
        let column = corner + vec2i(vec2u(thread % side, z));
        if all(vec2u(column) < grid.size.xz) && atomicLoad(&lifts[lift_index(column)]) != 0u { asked |= 1u << z; }
    }
    for (; asked != 0u; asked = without_lowest_bit(asked)) {
        let column = corner + vec2i(vec2u(thread % side, firstTrailingBit(asked)));
        let height_and_code = halves(atomicExchange(&lifts[lift_index(column)], 0u));
        let cell = vec3i(column.x, height_and_code.x - 1, column.y);
        let code = u32(height_and_code.y);
        if cell.y >= 0 { emit(cell, code & ~FROM_SPRING, code >= FROM_SPRING); }
    }
}
