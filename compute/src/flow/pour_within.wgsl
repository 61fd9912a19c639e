// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::fixed::halves;
import package::flow::lift::{code_for, exchange, insert_cell};
import package::flow::records::{StoredRecord, unpack_stratum};
import package::grid::cells::code_at;
import package::grid::dirty::mark_dirty;
import package::grid::row::{EMPTY, class_of, row_of};
import package::grid::tiles::cell_in;
import package::materials::phases::is_liquid;

var<storage, read> strata: array<StoredRecord>;

fn is_liquid_code(code: u32) -> bool { return is_liquid(row_of(code)) != 0u; }

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let stratum = unpack_stratum(strata[item_of(thread)]);
    let dealt = stratum.gain;
    let column = halves(stratum.column);
    let own = stratum.code;
    let tops = halves(stratum.tops);
    let floor = halves(stratum.rank_and_floor).y;

    var place = tops.y;
    var top = tops.x;
    var highest_change = top;
    var is_under_liquid = false;
    var left = abs(dealt);
    loop {
        // A cell is put in over the highest that is no lighter, and the highest of its own is taken out.
        var is_found = false;
        loop {
            let below = code_at(cell_in(column, place - 1));
            let is_wet = is_liquid_code(below);
            let is_heavier = dealt > 0 && is_wet && class_of(below) > class_of(own);
            is_found = place <= floor || is_heavier || class_of(below) == class_of(own);
            is_under_liquid = is_under_liquid || (is_wet && !is_found);
            place -= i32(!is_found);
            continuing { break if is_found; }
        }
        place -= i32(dealt < 0);
        let cell = cell_in(column, place);

        // Layers of liquid are shifted, and so keep their order. Powder has none, so one grain makes way.
        var carried = select(EMPTY, code_for(stratum, cell), dealt > 0);
        if dealt < 0 {
            top--;
            for (var y = top; y > place && (is_under_liquid || y == top); y--) { carried = exchange(cell_in(column, y), carried); }
        }
        carried = exchange(cell, carried);
        if dealt > 0 && carried != EMPTY {
            let next = select(max(top, place + 1), place + 1, is_under_liquid);
            highest_change = max(highest_change, insert_cell(cell_in(column, next), carried));
        }
        // The next cell goes on top of this one.
        place += i32(dealt > 0);
        left--;
        continuing { break if left == 0; }
    }
    mark_dirty(cell_in(column, place - max(dealt, 0)), cell_in(column, max(highest_change, place)));
}
