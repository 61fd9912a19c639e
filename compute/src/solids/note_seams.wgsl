// Fills the table of seams, while the last survey's runs still say what moved.

import package::bits::without_lowest_bit;
import package::grid::addressing::bit_of;
import package::grid::cells::{row_at, strip_at};
import package::random::hash;
import package::solids::bodies::{
    Body, end_of_bodies, is_displaced, is_straight, is_tumbling, moving_count, moving_runs, placed, solid_bodies, surveyed,
};
import package::solids::matter::{direction_of, is_structural};
import package::solids::runs::{
    GROUND, RUN_GROUP, body_of, cells_of, first_touch, origin_of_run, piece_of, rank_of, row_number, row_numbered, run_at, runs_at,
};
import package::solids::seams::{MARK, Seam, add_link, solid_seams};

fn is_solid(cell: vec3i) -> bool { return cell.y < 0 || (is_structural(row_at(cell)) & bit_of(cell)) != 0u; }

fn has_stayed(cell: vec3i) -> bool {
    let has_left = end_of_bodies() != 0u && is_displaced(solid_bodies.items[body_of(run_at(cell))].body);
    return !has_left && is_solid(cell);
}

// An old seam lasts while the cells on both sides do.
fn keep_seam(old: Seam) {
    var seam = old;
    for (var left = seam.cells; left != 0u; left = without_lowest_bit(left)) {
        let cell = row_numbered(seam.key / 4u) + vec3i(i32(firstTrailingBit(left)), 0, 0);
        if !has_stayed(cell) || !has_stayed(cell + direction_of(seam.key % 4u)) { seam.cells &= ~bit_of(cell); }
    }
    add_link(seam, 0u);
}

// Gathers cells while they are in one row, and adds a link for each row.
fn with_cell(seam: Seam, cell: vec3i, axis: u32, id: u32) -> Seam {
    let key = row_number(cell) * 4u + axis;
    if key == seam.key { return Seam(key, seam.cells | bit_of(cell)); }
    add_link(seam, id);
    return Seam(key, bit_of(cell));
}

// The cells of a straight body's run that may have come to touch a solid on one side. Most have only their own piece there.
fn touching(body: Body, run: u32, side: u32) -> u32 {
    let cells = cells_of(run);
    let beside = origin_of_run(run) + direction_of(side);
    let travelled = body.travelled;
    let now = beside + travelled;
    let solid = cells & select(is_structural(strip_at(now, cells)), cells, now.y < 0);
    if side % 3u == 0u { return solid & ~select(cells << 1u, cells >> 1u, side == 3u); }
    if solid == 0u { return 0u; }
    let touch = first_touch(runs_at(beside), solid);
    return solid & ~select(0u, touch.cells, piece_of(touch.run) == piece_of(run));
}

// A body has a seam wherever it has come to touch a solid, and leaves marks for what it is part of next.
fn note_run(run: u32) {
    let id = body_of(run);
    let body = solid_bodies.items[id].body;
    let origin = origin_of_run(run);
    let cells = cells_of(run);
    let tumbles = is_tumbling(body);
    var skin = 0u;
    for (var side = 0u; side < 6u && (is_displaced(body) || tumbles); side++) {
        var seam = Seam();
        var left = cells;
        if is_straight(body) && !tumbles { left = touching(body, run, side); }
        for (; left != 0u; left = without_lowest_bit(left)) {
            let x = firstTrailingBit(left);
            let cell = placed(body, origin + vec3i(i32(x), 0, 0));
            let neighbour = cell + direction_of(side);
            var is_joined = false;
            if is_solid(neighbour) {
                let other = run_at(surveyed(body, neighbour));
                is_joined = other != GROUND && piece_of(other) == piece_of(run);
                if !is_joined && is_displaced(body) { seam = with_cell(seam, max(cell, neighbour), side % 3u, 0u); }
            }
            skin |= u32(!is_joined) << x;
        }
        add_link(seam, 0u);
    }

    var unbroken = 0u;
    for (var left = select(0u, cells, tumbles); left != 0u; left = without_lowest_bit(left)) {
        unbroken += u32(is_solid(placed(body, origin + vec3i(i32(firstTrailingBit(left)), 0, 0))));
    }
    if unbroken != 0u { atomicAdd(&solid_bodies.items[id].found.unbroken, unbroken); }

    // Shears leave some cells joined only by an edge, so one that is tumbling marks all of its skin.
    let is_sample = run == piece_of(run) || hash(run) % 8u == 0u;
    var mark = Seam();
    for (var left = select(select(0u, cells, is_sample), skin, tumbles); left != 0u; left = without_lowest_bit(left)) {
        mark = with_cell(mark, placed(body, origin + vec3i(i32(firstTrailingBit(left)), 0, 0)), MARK, id);
    }
    add_link(mark, id);
}

@compute @workgroup_size(RUN_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let rank = rank_of(thread);
    if rank + 1u < solid_seams[0].key { keep_seam(solid_seams[rank + 1u]); }
    if rank < moving_count() { note_run(moving_runs.items[rank]); }
}
