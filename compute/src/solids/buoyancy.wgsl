// Finds the level of the liquid around each body, and how much of it the body displaces. The same thread sounds its ground.

import package::fixed::CELL_A_TICK;
import package::flight::flyers::SPEED_UNIT;
import package::flow::surface::surface_over;
import package::grid::addressing::UP;
import package::grid::cells::{code_at, row_at};
import package::materials::phases::{is_fluid, is_liquid, is_powder};
import package::sim::cell_phases::is_liquid_at;
import package::solids::bodies::solid_bodies;
import package::solids::matter::{ABOVE, BELOW, density_of};
import package::solids::pieces::{Gauge, centre_of, coordinate_of, high_corner, low_corner, pieces};
import package::solids::runs::{GROUND, RUN_GROUP, body_of, cells_of, origin_of_run, run_for};
import package::solids::slopes::downhill_of;
import package::solids::trim::{add_to_trim, may_roll};

const SOUNDINGS = 16;
// A sounding beside a taller body takes longer steps, to spare lavapipe's budget of turns.
const MOST_STEPS = 2048;

// One of the columns around a box.
fn sounding_place(low: vec3i, high: vec3i, index: i32) -> vec2i {
    let along = low.xz + (high.xz - low.xz) * (2 * (index / 4) + 1) / (SOUNDINGS / 2);
    let edge = select(low.xz - 1, high.xz + 1, index % 2 == 1);
    return select(vec2i(edge.x, along.y), vec2i(along.x, edge.y), index % 4 >= 2);
}

// The liquid in a hold says nothing of the sea, so the level is sounded from outside.
@compute @workgroup_size(RUN_GROUP)
fn gauge(@builtin(global_invocation_id) thread: vec3u) {
    let id = thread.x + 1u;
    if id > pieces.count { return; }
    var found = Gauge();
    let heir = atomicLoad(&pieces.items[id].piece.heir);
    if heir != 0u { found.heir = solid_bodies.items[heir].body; }

    let wet = vec2u(atomicLoad(&pieces.items[id].piece.wet[0]), atomicLoad(&pieces.items[id].piece.wet[1]));
    let lowest = coordinate_of(wet.x, BELOW);
    let highest = coordinate_of(wet.y, ABOVE);
    let stride = 1 + (highest - lowest) / MOST_STEPS;
    var count = 0;
    for (var index = 0; index < SOUNDINGS && wet.x != 0u; index++) {
        let column = sounding_place(low_corner(id), high_corner(id), index);
        var cell = vec3i(column.x, highest + 1, column.y);
        while cell.y >= lowest - 1 && !is_liquid_at(cell) { cell.y -= stride; }
        if cell.y < lowest - 1 { continue; }
        while cell.y <= highest && is_liquid_at(cell + UP) { cell.y++; }
        let deeper = vec3i(cell.x, (cell.y + lowest) / 2, cell.z);
        found.density += density_of(code_at(select(cell, deeper, is_liquid_at(deeper))));
        found.level += 16 * (cell.y + 1);
        found.current += surface_over(column).velocity / (CELL_A_TICK / SPEED_UNIT);
        count++;
    }
    let shares = max(count, 1);
    found.level = select(0, found.level / shares, count >= 2);
    found.density /= u32(shares);
    found.current /= shares;
    found.is_lid = u32(count < 2 && wet.x != 0u && lowest < low_corner(id).y);
    if found.level != 0 { found.centre = centre_of(id); }
    pieces.items[id].piece.gauge = found;
    pieces.items[id].piece.downhill = downhill_of(id, found.heir);
}

fn note_displaced(id: u32, y: i32, level: i32, cells: u32) {
    if cells == 0u || y > level { return; }
    atomicAdd(&pieces.items[id].piece.displaced[clamp(y - level + 2, 0, 2)], countOneBits(cells));
}

// A run displaces its own cells, and whatever is not liquid in the hold over them.
@compute @workgroup_size(RUN_GROUP)
fn displace(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    let id = body_of(run);
    let level = pieces.items[id].piece.gauge.level / 16;
    if run == GROUND || level == 0 { return; }
    var origin = origin_of_run(run);
    var open = cells_of(run);
    note_displaced(id, origin.y, level, open);
    if may_roll(id) { add_to_trim(id, origin, open, origin.y < level); }
    let rim = high_corner(id).y;
    while open != 0u && origin.y < rim {
        origin.y++;
        let row = row_at(origin);
        let cargo = open & is_powder(row);
        let hold = open & is_fluid(row);
        let flooded = hold & is_liquid(row);
        let dry = cargo | (hold & ~flooded);
        note_displaced(id, origin.y, level, dry);
        if dry != 0u && origin.y < level { atomicAdd(&pieces.items[id].piece.hold, countOneBits(dry)); }
        if flooded != 0u && origin.y < level { atomicAdd(&pieces.items[id].piece.flooded, countOneBits(flooded)); }
        open = cargo | select(0u, hold, origin.y < level);
    }
}
