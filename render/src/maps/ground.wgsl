// From Rust: dirty_columns.

import package::common::looks::looks;
import package::maps::coverage::{WINDOW, coverage_of, window_offset, window_weight};
import package::maps::kinds::RowMasks;
import package::maps::places::{is_on_map, place_in, place_index};
import zandbak_compute::faces::layer::is_clear;
import zandbak_compute::grid::addressing::{CHUNK_SIDE, grid, row_index};
import zandbak_compute::grid::cells::{code_at, row_at};
import zandbak_compute::materials::phases::falls;

var<storage, read> masks: array<RowMasks>;
var ground: texture_storage_2d<rgba16float, write>;
var ground_marks: texture_storage_2d<rgba8unorm, write>;
var<storage, read> tops: array<f32>;
var<storage, read> rougher: array<f32>;
var<storage, read_write> smoother: array<f32>;
// The same as `tops`, but less than 0 where the top cell is not loose.
var<storage, read_write> loose_tops: array<f32>;
var<uniform> stride: i32;

// How far the smooth surface may stray from the top of a column's cells.
const SLACK = 0.9;

fn own_place(group: vec3u, thread: u32) -> vec2i { return place_in(dirty_columns.items[group.x], group, thread); }

fn is_massive_at(cell: vec3i) -> bool { return ((masks[row_index(cell)].massive >> u32(cell.x & 31)) & 1u) != 0u; }

fn is_pane_at(cell: vec3i) -> bool {
    let row = row_at(cell);
    return (((is_clear(row) & ~falls(row)) >> u32(cell.x & 31)) & 1u) != 0u;
}

// Climbs from the floor to the first gap, so that nothing in the air counts as ground. A pane is no gap.
@compute @workgroup_size(CHUNK_SIDE)
fn find_ground(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let place = own_place(group, thread);
    var height = 0;
    var cell = vec3i(place.x, -1, place.y);
    while cell.y < 0 || is_pane_at(cell) {
        for (cell.y++; cell.y < i32(grid.size.y) && is_massive_at(cell); cell.y++) { height = cell.y + 1; }
    }
    let is_loose = looks[code_at(vec3i(place.x, height - 1, place.y))].is_loose != 0u;
    if is_on_map(place) {
        smoother[place_index(place)] = f32(height);
        loose_tops[place_index(place)] = f32(select(-height, height, is_loose));
    }
}

// How far the middle of two opposite neighbours is above this place, unless that is more than
// steps can explain: a crest or a wall is left sharp.
fn bend(place: vec2i, own: f32, offset: vec2i) -> f32 {
    let excess = 0.5 * (rougher[place_index(place + offset)] + rougher[place_index(place - offset)]) - own;
    let has_both = is_on_map(place + offset) & is_on_map(place - offset);
    return excess * f32(has_both) * (1.0 - smoothstep(0.9, 1.6, abs(excess)));
}

@compute @workgroup_size(CHUNK_SIDE)
fn smooth_ground(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let place = own_place(group, thread);
    let own = rougher[place_index(place)];
    let straight = bend(place, own, vec2i(stride, 0)) + bend(place, own, vec2i(0, stride));
    let diagonal = bend(place, own, vec2i(stride, stride)) + bend(place, own, vec2i(stride, -stride));
    let top = tops[place_index(place)];
    if is_on_map(place) {
        smoother[place_index(place)] = clamp(own + straight / 4.0 + diagonal / 8.0, top - SLACK, top + SLACK);
    }
}

// How often the tops turn from rising to falling, or back, along a short line through a place.
fn turns_along(place: vec2i, axis: vec2i) -> i32 {
    var turns = 0;
    var trend = 0.0;
    var before = tops[place_index(place - 4 * axis)];
    for (var at = -3; at <= 4; at++) {
        let top = tops[place_index(place + at * axis)];
        turns += i32((top - before) * trend < 0.0);
        trend = select(top - before, trend, top == before);
        before = top;
    }
    return turns;
}

// A wall that a pile leans on is covered too, so that no gap opens between them.
fn loose_coverage(place: vec2i) -> f32 {
    let own = loose_tops[place_index(place)];
    var share = 0.0;
    var is_wall = false;
    for (var tap = 0; tap < WINDOW; tap++) {
        let top = loose_tops[place_index(place + window_offset(tap))];
        share += window_weight(window_offset(tap)) * f32(top > 0.0 || (own > 0.0 && -top >= own));
        is_wall |= top > 0.0 && -own >= top && all(abs(window_offset(tap)) < vec2i(2));
    }
    return select(coverage_of(share, own > 0.0), 1.0, is_wall);
}

// Smoothing wipes footprints out, so they are put back. A crest or a trough turns only once.
@compute @workgroup_size(CHUNK_SIDE)
fn dent_ground(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let place = own_place(group, thread);
    let top = tops[place_index(place)];
    let excess = top - rougher[place_index(place)];
    let turns = vec2i(turns_along(place, vec2i(1, 0)), turns_along(place, vec2i(0, 1)));
    let slope = vec2f(slope_along(place, top - excess, vec2i(1, 0)), slope_along(place, top - excess, vec2i(0, 1)));
    // A pile that is still sliding is rough all over, and would look pocked.
    let least = select(select(9.0, 0.8, all(turns > vec2i(0))), 0.5, any(turns > vec2i(1))) + smoothstep(0.3, 0.55, length(slope));
    let is_pit = excess < -least;
    let is_bump = excess > least;
    if is_on_map(place) { smoother[place_index(place)] = top - excess * select(1.0, 0.3, is_bump) * f32(!is_pit); }
    if all(vec2u(place) < textureDimensions(ground_marks)) {
        textureStore(ground_marks, place, vec4f(f32(is_pit), f32(is_bump), loose_coverage(place), 0.0));
    }
}

// The slope from both neighbours, or from the one that is not over a cliff.
fn slope_along(place: vec2i, own: f32, axis: vec2i) -> f32 {
    let rises = vec2f(rougher[place_index(place + axis)] - own, own - rougher[place_index(place - axis)]);
    // A steep slope goes on to both sides, and a cliff to one only.
    let steepest = select(2.5, 12.0, rises.x * rises.y > 1.5);
    let has_side = vec2(is_on_map(place + axis), is_on_map(place - axis));
    let counts = vec2f(abs(rises) < vec2f(steepest)) * vec2f(has_side);
    return dot(rises, counts) / max(counts.x + counts.y, 1.0);
}

@compute @workgroup_size(CHUNK_SIDE)
fn map_ground(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let place = own_place(group, thread);
    let own = rougher[place_index(place)];
    let slope = vec2f(slope_along(place, own, vec2i(1, 0)), slope_along(place, own, vec2i(0, 1)));
    // Sixteen bits cannot hold a height and its fraction in one channel.
    if all(vec2u(place) < textureDimensions(ground)) {
        textureStore(ground, place, vec4f(round(own), own - round(own), slope));
    }
}
