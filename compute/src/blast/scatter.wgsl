// From Rust: LIST_GROUP_SIZE, work, has_item, slot_of.

import package::bits::without_lowest_bit;
import package::blast::bins::{
    BIN_THREADS, QUARTERS, bins, cell_of_thread, distance_in_bed, length_in_quarters,
};
import package::blast::breakage::broken;
import package::blast::charge::{STRUCK_COUNT, charges};
import package::flight::flyers::{GRAVITY, SPEED_UNIT};
import package::flight::launch::{has_room, launch, scatter};
import package::fixed::square_root;
import package::grid::cells::{change_cell, code_at};
import package::grid::dirty::mark_dirty;
import package::random::{hash, hash_cell};
import package::sim::tick::tick;

// The upward speed that rises by so many quarters of a cell.
fn speed_to_rise(quarters: i32) -> i32 { return square_root(2 * GRAVITY * SPEED_UNIT / QUARTERS * quarters); }

// Up and out, on a parabola that clears the crater. What is at its edge lands on the rim, and what is
// in its middle goes highest and furthest.
fn ejection(cell: vec3i, it: vec4i) -> vec3i {
    let random = hash_cell(cell, tick.salt);
    let offset = cell - it.xyz;
    let inside = max(it.w - distance_in_bed(offset), 0);
    let force = inside * inside / it.w;
    let luck = scatter(hash(random), 128) + 128;
    let apex = (it.w / 3 + 2 * force) * luck.x / 128;
    let rise = speed_to_rise(apex + max(-offset.y, 0) * QUARTERS);
    let ticks = max((rise + speed_to_rise(apex)) / GRAVITY, 1);

    let outwards = (offset * 16 + scatter(random, 48)) * vec3i(1, 0, 1);
    let from_axis = length_in_quarters(offset * vec3i(1, 0, 1));
    let range = it.w - from_axis + (it.w / 2 + 2 * force) * luck.y / 128;
    let speed = range * (SPEED_UNIT / QUARTERS) / ticks;
    return outwards * speed / max(square_root(dot(outwards, outwards)), 1) + vec3i(0, rise, 0);
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if !has_item(id) { return; }
    let number = work.items[slot_of(id) / BIN_THREADS];
    let thread = slot_of(id) % BIN_THREADS;
    let it = bins[number].heeded;
    let struck = bins[number].struck[thread];
    for (var left = struck; left != 0u; left = without_lowest_bit(left)) {
        let cell = cell_of_thread(number, thread, firstTrailingBit(left));
        let code = code_at(cell);
        change_cell(cell, code, broken(code));
        if has_room(atomicLoad(&charges[STRUCK_COUNT]), hash_cell(cell, ~tick.salt)) { launch(cell, ejection(cell, it)); }
    }
    if thread == 0u { atomicStore(&bins[number].claim, 0u); }
    if struck != 0u { mark_dirty(cell_of_thread(number, thread, 0u), cell_of_thread(number, thread, 31u)); }
}
