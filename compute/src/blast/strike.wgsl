// From Rust: LIST_GROUP_SIZE, work, has_item, slot_of, RecentBlast.

import package::bits::without_lowest_bit;
import package::blast::bins::{BIN_THREADS, QUARTERS, bins, cell_of_thread, claimant, distance_in_bed};
import package::blast::breakage::{HARDNESS_UNIT, UNBREAKABLE, hardness_of};
import package::blast::charge::{BIN_SIDE, STRONGEST, STRUCK_COUNT, charges, spend_charge};
import package::flight::flyers::{MIDDLE, PLACE_UNIT};
import package::flight::path::{advanced, has_ended, next_axis, path_between};
import package::grid::cells::{code_at, row_at};
import package::grid::row::{ALL, code_in, row_of};
import package::materials::phases::{falls, is_gas};
import package::sim::tick::tick;

var<storage, read_write> recent_blasts: array<RecentBlast>;

// Whether a blast fails to break what is in this cell.
fn withstands(cell: vec3i, code: u32, it: vec4i) -> bool {
    let offset = cell - it.xyz;
    let reach = it.w * HARDNESS_UNIT / max(hardness_of(code), 1);
    return hardness_of(code) == UNBREAKABLE || dot(offset, offset) * (QUARTERS * QUARTERS) > reach * reach;
}

fn is_shielded(cell: vec3i, it: vec4i) -> bool {
    var path = path_between(cell * PLACE_UNIT + MIDDLE, it.xyz * PLACE_UNIT + MIDDLE);
    var is_met = false;
    while !is_met && !has_ended(path) {
        let code = code_at(path.cell);
        is_met = hardness_of(code) != 0 && withstands(path.cell, code, it);
        path = advanced(path, next_axis(path));
    }
    return is_met;
}

fn is_in_reach(cell: vec3i, code: u32, it: vec4i) -> bool {
    if falls(row_of(code)) != 0u { return distance_in_bed(cell - it.xyz) <= it.w; }
    return hardness_of(code) != 0 && !withstands(cell, code, it);
}

// Those of a thread's cells that the blast would strike with nothing in its way.
fn cells_in_reach(number: u32, thread: u32, it: vec4i) -> u32 {
    var found = 0u;
    for (var first = 0u; first < 32u; first += u32(BIN_SIDE)) {
        let start = cell_of_thread(number, thread, first);
        let row = row_at(start);
        for (var left = extractBits(~is_gas(row), u32(start.x & 31), u32(BIN_SIDE)); left != 0u; left = without_lowest_bit(left)) {
            let cell = start + vec3i(i32(firstTrailingBit(left)), 0, 0);
            found |= u32(is_in_reach(cell, code_in(row, u32(cell.x & 31)), it)) << (first + firstTrailingBit(left));
        }
    }
    return found;
}

fn remember(it: vec4i) {
    let next_tick = tick.index + 1u;
    var oldest = 0u;
    var longest = 0u;
    for (var slot = 0u; slot < arrayLength(&recent_blasts); slot++) {
        let age = select(next_tick - recent_blasts[slot].tick, ALL, recent_blasts[slot].radius == 0u);
        if age > longest {
            oldest = slot;
            longest = age;
        }
    }
    recent_blasts[oldest] = RecentBlast(it.xyz, u32(max((it.w + QUARTERS / 2) / QUARTERS, 1)), next_tick, 0u, array<u32, 2>());
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if !has_item(id) { return; }
    let number = work.items[slot_of(id) / BIN_THREADS];
    let thread = slot_of(id) % BIN_THREADS;
    let it = bins[claimant(atomicLoad(&bins[number].claim))].own;
    if thread == 0u {
        bins[number].heeded = it;
        spend_charge(number);
        if claimant(atomicLoad(&charges[STRONGEST])) == number { remember(bins[number].own); }
    }
    var struck = 0u;
    for (var left = cells_in_reach(number, thread, it); left != 0u; left = without_lowest_bit(left)) {
        struck |= u32(!is_shielded(cell_of_thread(number, thread, firstTrailingBit(left)), it)) << firstTrailingBit(left);
    }
    bins[number].struck[thread] = struck;
    if struck != 0u { atomicAdd(&charges[STRUCK_COUNT], countOneBits(struck)); }
}
