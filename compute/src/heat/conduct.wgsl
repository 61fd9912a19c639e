// From Rust: PERIOD, warm_chunks.

import package::bits::{union_of, without_lowest_bit};
import package::grid::addressing::CHUNK_SIDE;
import package::grid::cells::change_cell;
import package::grid::dirty::mark_dirty;
import package::grid::row::{OUTSIDE, Row, code_in, mix_rows, row_of, same_class};
import package::heat::block::{
    OCTANT_STARTS, across_octants, counts_of, load_half, octant_around, octant_of, place_of_bit, split_octants, within_octants,
};
import package::heat::field::{HOTTEST, air_temperature, change_stored, stored_at, stored_of};
import package::heat::octant_phases::{cells_by_phase, octant_phases, phase_among, phases_index};
import package::heat::octants::{Octants, dither_of, drawn_towards, exchanged, mirrored_x, mirrored_z, octants_of};
import package::heat::phase_change::changed_code;
import package::heat::properties::{AIR_CONDUCTANCE, can_change, conducts, insulates, is_unsettled};
import package::heat::warmth::mark_warm;
import package::random::{draw, hash_cell};
import package::sim::tick::tick;

struct HalfBlock {
    cells: Row,
    changeable: u32,
    unsettled: u32,
    // The cells that have their octant's temperature. In an octant that a wall splits, none has.
    matter: u32,
    // Air, wall and the like. Past the world's edge there is neither.
    ambient: u32,
    stored: vec4i,
    octants: Octants,
}

fn half_at(origin: vec3i, celsius: i32, dither: vec4i) -> HalfBlock {
    let cells = load_half(origin);
    let matter = conducts(cells) & ~split_octants(insulates(cells));
    let ambient = ~conducts(cells) & ~same_class(cells, row_of(OUTSIDE));
    let stored = vec4i(
        stored_at(origin), stored_at(origin + vec3i(2, 0, 0)),
        stored_at(origin + vec3i(0, 0, 2)), stored_at(origin + vec3i(2, 0, 2)),
    );
    let changeable = can_change(cells);
    let unsettled = is_unsettled(cells, celsius);
    return HalfBlock(cells, changeable, unsettled, matter, ambient, stored, octants_of(cells, matter, stored, stored_of(celsius), dither));
}

fn faces_towards(matter: u32, neighbours: vec3u) -> vec4u {
    return counts_of(matter & neighbours.x) + counts_of(matter & neighbours.y) + counts_of(matter & neighbours.z);
}

// The half's temperatures after conduction along y, x and z, and what the air takes.
fn conducted(half: HalfBlock, other: HalfBlock, is_upper: bool, air: i32, stream: ptr<function, u32>) -> vec4i {
    var octants = half.octants;
    let touching = vec3u(half.matter) & across_octants(half.matter, other.matter, is_upper);
    octants.temperature = exchanged(octants, other.octants, counts_of(touching.y), dither_of(draw(stream)));
    octants.temperature = exchanged(octants, mirrored_x(octants), counts_of(touching.x), dither_of(draw(stream)));
    octants.temperature = exchanged(octants, mirrored_z(octants), counts_of(touching.z), dither_of(draw(stream)));
    // A face between octants is in a block on every other step.
    let faces = faces_towards(half.matter, within_octants(half.ambient))
        + 2u * faces_towards(half.matter, across_octants(half.ambient, other.ambient, is_upper));
    return drawn_towards(octants, vec4i(air), min(faces * AIR_CONDUCTANCE, octants.weight), dither_of(draw(stream)));
}

// What is left to do once heat has moved.
struct Outcome { cells: Row, changeable: u32, matter: u32, temperature: vec4i }

fn store_half(origin: vec3i, half: HalfBlock, temperature: vec4i) -> bool {
    let is_at_rest = (temperature == half.octants.rest) | (half.octants.weight == vec4u(0u));
    let stored = select(clamp(temperature, vec4i(1), vec4i(HOTTEST)), vec4i(0), is_at_rest);
    change_stored(origin, half.stored.x, stored.x);
    change_stored(origin + vec3i(2, 0, 0), half.stored.y, stored.y);
    change_stored(origin + vec3i(0, 0, 2), half.stored.z, stored.z);
    change_stored(origin + vec3i(2, 0, 2), half.stored.w, stored.w);
    return any((stored | half.stored) != vec4i(0));
}

fn component(values: vec4i, at: u32) -> i32 {
    let pair = select(values.xy, values.zw, (at & 2u) != 0u);
    return select(pair.x, pair.y, (at & 1u) != 0u);
}

// A cell of a split octant feels matter that it touches in another, or else the air.
fn felt_by(bit: u32, octant: u32, half: Outcome, other: Outcome, is_upper: bool, air: i32) -> i32 {
    let touches = ((across_octants(half.matter, other.matter, is_upper) >> vec3u(bit)) & vec3u(1u)) != vec3u(0u);
    var felt = select(air, component(other.temperature, octant), touches.y);
    felt = select(felt, component(half.temperature, octant ^ 1u), touches.x);
    felt = select(felt, component(half.temperature, octant ^ 2u), touches.z);
    return select(felt, component(half.temperature, octant), ((half.matter >> bit) & 1u) != 0u);
}

// Changes a cell, and its octant's phase with it, so that the next survey does not take it for matter that has moved.
fn change(origin: vec3i, cells: Row, bit: u32, code: u32) {
    let octant_mask = octant_around(bit);
    let cell = origin + place_of_bit(bit);
    change_cell(cell, code_in(cells, bit), code);
    mark_dirty(cell, cell);
    let before = phase_among(cells_by_phase(cells), octant_mask);
    let after = phase_among(cells_by_phase(mix_rows(cells, row_of(code), 1u << bit)), octant_mask);
    atomicXor(&octant_phases[phases_index(cell)], (before ^ after) << u32(cell.x & 30));
}

fn change_phases(origin: vec3i, half: Outcome, other: Outcome, is_upper: bool, air: i32, stream: ptr<function, u32>) {
    let picks = vec4u(draw(stream)) >> vec4u(0u, 8u, 16u, 24u);
    // One of an octant's cells is at its first bit, plus any of 1, 4 and 16.
    let bits = (picks & vec4u(21u)) + OCTANT_STARTS;
    let salt = draw(stream);
    var left = union_of(vec4u(1u) << bits) & half.changeable;
    var products = vec4i();
    var due = 0u;
    if left == 0u { return; }
    // A CPU, whose loads are dear, has kept the cells. A GPU, whose registers are, finds them in its cache.
    @if(cpu) let cells = half.cells;
    @if(!cpu) let cells = load_half(origin);
    loop {
        let bit = firstTrailingBit(left);
        let octant = octant_of(bit);
        let code = code_in(cells, bit);
        let felt = felt_by(bit, octant, half, other, is_upper, air);
        var luck = salt + bit * 0x9e3779b9u;
        let product = changed_code(code, origin.y + i32(bit / 16u), felt, draw(&luck));
        products = select(products, vec4i(i32(product)), vec4u(0u, 1u, 2u, 3u) == vec4u(octant));
        due |= u32(product != code) << bit;
        left = without_lowest_bit(left);
        continuing { break if left == 0u; }
    }
    // Few do change, and lavapipe would pay for it on every turn above.
    for (; due != 0u; due = without_lowest_bit(due)) {
        let bit = firstTrailingBit(due);
        change(origin, cells, bit, u32(component(products, octant_of(bit))));
    }
}

// Neighbouring threads go along z, where all or none of their blocks lie across two rows.
@compute @workgroup_size(8, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let shift = 2 * i32(tick.index / PERIOD % 2u);
    let origin = warm_chunks.items[group.x].xyz * CHUNK_SIDE + 4 * vec3i(vec3u(thread.y, group.y, thread.x)) - shift;
    let above = origin + vec3i(0, 2, 0);
    let celsius = air_temperature();
    let air = stored_of(celsius);
    var stream = hash_cell(origin, ~tick.salt);

    let lower = half_at(origin, celsius, dither_of(draw(&stream)));
    let upper = half_at(above, celsius, dither_of(draw(&stream)));
    let low = Outcome(lower.cells, lower.changeable, lower.matter, conducted(lower, upper, false, air, &stream));
    let high = Outcome(upper.cells, upper.changeable, upper.matter, conducted(upper, lower, true, air, &stream));
    let is_low_warm = store_half(origin, lower, low.temperature);
    let is_high_warm = store_half(above, upper, high.temperature);

    if is_low_warm || is_high_warm || (lower.unsettled | upper.unsettled) != 0u {
        mark_warm(origin, origin + 3);
        change_phases(origin, low, high, false, air, &stream);
        change_phases(above, high, low, true, air, &stream);
    }
}
