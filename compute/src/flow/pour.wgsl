// From Rust: LIST_GROUP_SIZE, has_item, slot_of, stratum_of, push_covered_strata.

import package::fixed::halves;
import package::flow::lift::code_for;
import package::flow::phase_masks::{LIQUID, find_down};
import package::flow::records::{StoredRecord, unpack_stratum};
import package::flow::strata::{ON_TOP, UNDER_AIR};
import package::grid::cells::{change_cell, shade_at};
import package::grid::dirty::mark_dirty;
import package::grid::row::{EMPTY, SHADE_PLANES, class_of};
import package::grid::tiles::cell_in;

var<storage, read> strata: array<StoredRecord>;

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let at = stratum_of(slot_of(thread));
    let stratum = unpack_stratum(strata[at]);
    if stratum.gain == 0 { return; }
    let gains = stratum.gain > 0;
    let needed = ON_TOP | select(0u, UNDER_AIR, gains);
    if (stratum.density_and_traits & needed) != needed {
        push_covered_strata(at);
        return;
    }

    let column = halves(stratum.column);
    let start = select(halves(stratum.tops).y, halves(stratum.tops).x - 1, gains);
    var cell = cell_in(column, start);
    var left = abs(stratum.gain);
    loop {
        var codes = vec2u(EMPTY, code_for(stratum, cell + vec3i(0, 1, 0)));
        if gains {
            cell.y++;
        } else {
            cell.y = find_down(column, cell.y, 0, LIQUID) - 1;
            codes = vec2u((class_of(stratum.code) << SHADE_PLANES) | shade_at(cell), EMPTY);
        }
        change_cell(cell, codes.x, codes.y);
        left--;
        continuing { break if left == 0; }
    }
    mark_dirty(cell_in(column, min(start + 1, cell.y)), cell_in(column, max(start - 1, cell.y)));
}
