// From Rust: LIST_GROUP_SIZE, has_item, slot_of.

import package::flow::bodies::Bid;
import package::flow::fixed::halves;
import package::flow::lift::{insert_cell, remove_cell};
import package::flow::strata::{Stratum, stratum_of};
import package::flow::tiles::cell_in;
import package::grid::cells::code_at;
import package::grid::dirty::mark_dirty;
import package::grid::row::{OUTSIDE, SHADE_PLANES, class_of, row_of};
import package::materials::phases::is_liquid;
import package::random::hash_cell;

var<storage, read> strata: array<Stratum>;
var<storage, read> bids: array<Bid>;

fn is_liquid_code(code: u32) -> bool { return is_liquid(row_of(code)) != 0u; }

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let at = stratum_of(slot_of(thread));
    let dealt = bids[at].cells;
    if dealt == 0 { return; }
    let column = halves(strata[at].column);
    let own = strata[at].code;
    let is_shaded = halves(strata[at].density_and_shading).y != 0;
    let tops = halves(strata[at].tops);
    let floor = halves(strata[at].rank_and_floor).y;

    var place = tops.y;
    var end = tops.x;
    var left = abs(dealt);
    loop {
        // A cell is put in over the highest that is no lighter, and the highest of its own is taken out.
        var below = OUTSIDE;
        while place > floor {
            below = code_at(cell_in(column, place - 1));
            let is_heavier = dealt > 0 && class_of(below) > class_of(own) && is_liquid_code(below);
            if is_heavier || class_of(below) == class_of(own) { break; }
            place--;
        }
        if dealt > 0 {
            let cell = cell_in(column, place);
            let shaded = (class_of(own) << SHADE_PLANES) | (hash_cell(cell, 0u) % (1u << SHADE_PLANES));
            end = max(end, insert_cell(cell, select(own, shaded, is_shaded)));
        } else {
            place--;
            remove_cell(cell_in(column, place), tops.x + dealt + left);
        }
        left--;
        continuing { break if left == 0; }
    }
    mark_dirty(cell_in(column, place), cell_in(column, end));
}
