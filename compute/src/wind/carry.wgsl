// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::fixed::ONE;
import package::grid::addressing::column_numbered;
import package::grid::cells::{code_at, swap_cells};
import package::grid::dirty::mark_dirty;
import package::grid::row::row_of;
import package::grid::tiles::cell_in;
import package::materials::phases::is_gas;
import package::wind::drift::{pack_drift, unpack_drift, wind_drift};
import package::wind::ground::{height_in, threshold_of};

var<storage, read> wind_ground: array<u32>;

fn over(number: u32) -> vec3i { return cell_in(column_numbered(number), height_in(wind_ground[number])); }

fn add_extra(number: u32, extra: i32) {
    var drift = unpack_drift(wind_drift[number]);
    drift.extra += extra;
    wind_drift[number] = pack_drift(drift);
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let pair = item_of(thread);
    let grain = over(pair.x) - vec3i(0, 1, 0);
    let landing = over(pair.y);
    // Either may have changed since the survey.
    if threshold_of(code_at(grain)) == 0 || is_gas(row_of(code_at(landing))) == 0u { return; }
    swap_cells(grain, landing);
    add_extra(pair.x, ONE);
    add_extra(pair.y, -ONE);
    mark_dirty(grain, grain);
    mark_dirty(landing, landing);
}
