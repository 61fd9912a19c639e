// From Rust: struck_chunks.

import package::bits::{flag, without_lowest_bit};
import package::flight::flyers::{SPEED_UNIT, aloft_in};
import package::flight::launch::{launch, scatter};
import package::fixed::magnitude;
import package::grid::addressing::{CHUNK_SIDE, NEXT_LAYER, UP, bit_of, has_bit, row_index};
import package::grid::cells::{code_at, row_at};
import package::grid::dirty::mark_dirty;
import package::grid::row::{Row, row_of};
import package::materials::phases::{is_gas, is_liquid, is_powder};
import package::random::{hash, hash_cell};
import package::sim::row_flags::IMPACT;
import package::sim::speeds::{FALL_UNIT, HARD_LANDING, fall_speed_at};
import package::sim::stored_flags::{flags_at, row_flags};
import package::sim::tick::tick;

// A stack this tall bursts in full. A lower one is less likely to, and does so more gently.
const FULL_STACK = 12;
const TALLEST_BURST = 20;
const HEADROOM = 8;

// Three cells away, in the `way`th of eight directions.
fn outwards(way: i32) -> vec3i {
    let turns = vec2i(way, way + 6) & vec2i(7);
    let steps = (vec2i(0x53101356) >> vec2u(4 * turns)) & vec2i(15);
    return vec3i(steps.x - 3, 0, steps.y - 3);
}

fn has_fallen(cell: vec3i) -> bool { return has_bit(flags_at(cell).fell, cell); }

fn is_pool(cell: vec3i) -> bool { return is_liquid(row_of(code_at(cell))) != 0u && !has_fallen(cell); }

// Sends a stack off towards its open sides, or anywhere if all are.
fn burst(foot: vec3i, height: i32, speed: i32) {
    var away = vec3i(0);
    var is_buried = true;
    // A liquid needs air at one of its faces. Trapped further in, it would be left standing as the rest ran away.
    let is_wet = is_liquid(row_of(code_at(foot))) != 0u;
    for (var way = 0; way < 8; way += select(1, 2, is_wet)) {
        let side = select(outwards(way), sign(outwards(way)), is_wet);
        if is_gas(row_of(code_at(foot + UP * (height / 2) + side))) != 0u {
            away += outwards(way);
            is_buried = false;
        }
    }
    if is_buried { return; }
    let heading = away * speed / max(magnitude(away.xz), 4);
    for (var layer = 0; layer < height; layer++) {
        let cell = foot + UP * layer;
        let random = hash_cell(cell, tick.salt);
        let spray = scatter(random, speed) * vec3i(4, 1, 4) / 4 + UP * (speed / 8);
        if i32(hash(random) % u32(FULL_STACK)) < height { launch(cell, (heading + spray) * (3 * height - 2 * layer) / (6 * height)); }
    }
}

// A splash under what is about to land would hold that up, in a spike.
fn has_headroom(surface: vec3i) -> bool {
    var clear = 0;
    while clear < HEADROOM && is_gas(row_of(code_at(surface + UP * (clear + 1)))) != 0u { clear++; }
    return clear == HEADROOM;
}

// Each column heeds one place near it, so that no two threads throw its cells.
fn splash(under: vec3i, height: i32, speed: i32) {
    for (var place = 0; place < 16; place++) {
        var surface = under + outwards(place) * select(5, 3, place < 8) / 3;
        let random = hash_cell(surface * vec3i(1, 0, 1), ~tick.salt);
        if i32(random & 15u) != place || i32((random >> 4u) % u32(FULL_STACK)) >= 3 * height { continue; }
        // What came down first has raised the pool.
        while surface.y < under.y + 2 && is_pool(surface + UP) { surface += UP; }
        if !has_headroom(surface) { continue; }
        for (var cell = surface; cell.y >= surface.y - height / 2 && is_pool(cell); cell -= UP) {
            let heading = outwards(place) * (speed / 20) + UP * (speed * 5 / 8);
            launch(cell, heading + scatter(hash_cell(cell, tick.salt), speed / 2) * vec3i(1, 2, 1) / 2);
        }
        // The flow must see on this tick that they have left the pool.
        mark_dirty(surface - UP * (height / 2), surface);
    }
}

fn strike(foot: vec3i, under: Row) {
    let fall = fall_speed_at(foot);
    if fall < HARD_LANDING { return; }
    var height = 1;
    while height < TALLEST_BURST && has_fallen(foot + UP * height) { height++; }
    let speed = i32(fall) * (SPEED_UNIT / i32(FALL_UNIT)) * (min(height, FULL_STACK) + 4) / (FULL_STACK + 4);
    let bit = bit_of(foot);
    if (is_liquid(under) & bit) != 0u {
        splash(foot - UP, height, speed);
    } else {
        // A bed of powder takes up half of the blow.
        burst(foot, height, speed >> u32((is_powder(under) & bit) != 0u));
    }
}

fn strike_row(origin: vec3i) {
    let index = row_index(origin);
    let under = row_at(origin - UP);
    var left = row_flags[index].fell & ~aloft_in(index) & ~flags_at(origin - UP).fell & ~is_gas(under);
    if left == 0u { return; }
    loop {
        strike(origin + vec3i(i32(firstTrailingBit(left)), 0, 0), under);
        left = without_lowest_bit(left);
        continuing { break if left == 0u; }
    }
}

// A thread takes half the height of one z, of which few rows are struck.
@compute @workgroup_size(CHUNK_SIDE, 2)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let lowest = struck_chunks.items[group.x] * CHUNK_SIDE + vec3i(0, 16 * i32(thread.y), i32(thread.x));
    let first = row_index(lowest);
    var struck = 0u;
    for (var y = 0u; y < 16u; y++) { struck |= flag(row_flags[first + y * NEXT_LAYER].holds & IMPACT, 1u << y); }
    if struck == 0u { return; }
    loop {
        strike_row(lowest + i32(firstTrailingBit(struck)) * UP);
        struck = without_lowest_bit(struck);
        continuing { break if struck == 0u; }
    }
}
