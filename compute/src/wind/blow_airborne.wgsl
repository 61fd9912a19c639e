// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::bits::without_lowest_bit;
import package::grid::addressing::{cell_numbered, grid};
import package::grid::cells::swap_cells;
import package::grid::dirty::{mark_dirty, mark_rows_dirty};
import package::grid::tiles::cell_in;
import package::sim::tick::tick;
import package::wind::ground::wrapped;

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let item = item_of(thread);
    let origin = cell_numbered(item.x);
    // Less whole turns around the world, with no `%` of a negative number.
    let blown = tick.wind.blown;
    let offset = sign(blown) * vec2i(vec2u(abs(blown)) % grid.size.xz);
    for (var left = item.y; left != 0u; left = without_lowest_bit(left)) {
        let cell = origin + vec3i(i32(firstTrailingBit(left)), 0, 0);
        let goal = cell_in(wrapped(cell.xz + offset), cell.y);
        swap_cells(cell, goal);
        mark_dirty(goal, goal);
    }
    mark_rows_dirty(origin, origin, item.y);
}
