// For the runs that have an anchor or a seam on some sides: joins them to the ground, and flags the runs
// across their seams.
// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::bits::{flag, without_lowest_bit};
import package::grid::addressing::row_index;
import package::grid::cells::load_row;
import package::solids::beds::anchored_on;
import package::solids::matter::{direction_of, neighbours_of};
import package::solids::runs::{GROUND, cells_of, origin_of_run, run_at};
import package::solids::seams::seams_on;
import package::solids::tallies::{TOUCHED, set_flags};
import package::union_find::unite;

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let run = item_of(thread) / 64u;
    let origin = origin_of_run(run);
    let cells = cells_of(run);
    let row = load_row(row_index(origin));
    var is_anchored = false;
    for (var sides = item_of(thread) % 64u; sides != 0u; sides = without_lowest_bit(sides)) {
        let side = firstTrailingBit(sides);
        let seams = cells & seams_on(origin, side);
        is_anchored = is_anchored || (cells & ~seams & anchored_on(origin, side, neighbours_of(row, origin, side))) != 0u;
        set_flags(run, flag(seams, TOUCHED));
        for (var left = seams; left != 0u; left = without_lowest_bit(left)) {
            set_flags(run_at(origin + vec3i(i32(firstTrailingBit(left)), 0, 0) + direction_of(side)), TOUCHED);
        }
    }
    if is_anchored { unite(run, GROUND); }
}
