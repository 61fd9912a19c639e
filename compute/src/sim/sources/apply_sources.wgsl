// A workgroup for each chunk. Each source counts its cells afresh, since those before it may have taken some.
// From Rust: active_sites.

import package::bits::without_lowest_bit;
import package::fixed::pair;
import package::grid::addressing::{CHUNK_SIDE, chunk_at, row_index};
import package::grid::cells::{load_row, store_row};
import package::grid::dirty::{bands_between, mark_rows_dirty, raise_dirty};
import package::grid::row::{Row, code_in, mix_rows, row_of};
import package::prefix_sum::rank_and_total;
import package::heat::crust::FROM_SPRING;
import package::random::{hash, hash_cell};
import package::sim::sources::picks::{Picks, picked_before};
import package::sim::sources::source::{
    GROUP_SIZE, SourceParams, count_candidates, is_spring, kinds_of_candidate, lift_index, lifts, rows_of, sources,
};

var<storage, read> shares: array<vec2u>;

// Those of a row's candidates that are picked. The lowest has this rank.
fn picked_among(candidates: u32, picks: Picks, rank: u32) -> u32 {
    if picks.quota == picks.total { return candidates; }
    var so_far = picked_before(picks, rank);
    let by_end = picked_before(picks, rank + countOneBits(candidates));
    var picked = 0u;
    var left = candidates;
    for (var next = rank + 1u; so_far < by_end; next++) {
        if picked_before(picks, next) > so_far {
            picked |= 1u << firstTrailingBit(left);
            so_far++;
        }
        left = without_lowest_bit(left);
    }
    return picked;
}

// A row of new cells, of random shades.
fn new_cells(source: SourceParams, origin: vec3i) -> Row {
    let coins = hash_cell(origin, source.salt);
    let codes = source.codes;
    let dark = mix_rows(row_of(codes.x), row_of(codes.y), coins);
    return mix_rows(dark, mix_rows(row_of(codes.z), row_of(codes.w), coins), hash(coins));
}

// Lifting crosses rows, so it has a pass of its own. Of two sources in one column, one has its turn.
fn ask_for_lifts(origin: vec3i, cells: Row, mask: u32, flags: u32) {
    for (var left = mask; left != 0u; left = without_lowest_bit(left)) {
        let x = firstTrailingBit(left);
        let column = origin.xz + vec2i(i32(x), 0);
        atomicMax(&lifts[lift_index(column)], pair(origin.y + 1, i32(code_in(cells, x) | flags)));
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let site = active_sites.items[group.x];
    for (var visit = site.x; visit < site.y; visit++) {
        let share = shares[visit];
        if share.y == 0u { continue; }
        let source = sources[share.x];
        let rows = rows_of(source, site.z, thread);
        let sums = rank_and_total(thread, GROUP_SIZE, count_candidates(source, rows));
        let picks = Picks(min(share.y, sums.y), sums.y, hash_cell(chunk_at(site.z), ~source.salt));
        // `propel` gives speeds to all of its patches here, and has no binding left to wake them with.
        let floor = chunk_at(site.z).y * CHUNK_SIDE;
        if thread == 0u { raise_dirty(site.z, bands_between(source.low.y - floor, source.end.y - 1 - floor)); }
        var rank = sums.x;
        for (var origin = rows.first; origin.y < rows.end_y; origin.y += 2) {
            let kinds = kinds_of_candidate(source, origin);
            let candidates = kinds.x | kinds.y;
            let picked = picked_among(candidates, picks, rank);
            rank += countOneBits(candidates);
            ask_for_lifts(origin, new_cells(source, origin), picked & kinds.y, FROM_SPRING * u32(is_spring(source)));
            if (picked & kinds.x) != 0u {
                let index = row_index(origin);
                store_row(index, mix_rows(load_row(index), new_cells(source, origin), picked & kinds.x));
                mark_rows_dirty(origin, origin, picked & kinds.x);
            }
        }
    }
}
