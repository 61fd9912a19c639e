// From Rust: Candidates, GROUP_SIZE, trigger_chunks, push_trigger_candidates, has_triggers, filtered.

import package::grid::addressing::{CHUNK_ROWS, CHUNK_SIDE, chunk_index, place_of_row};
import package::grid::cells::{load_row, row_at};
import package::grid::dirty::{DIRTY_STEP, dirty};
import package::grid::row::{Row, mix_rows, neighbours_after, neighbours_before};
import package::sim::half::EVEN;
import package::sim::react::Tiers;
import package::sim::tick::tick;
import package::triggers::entries::{TURNS, beat, coarse_rolls_of, pairing_axis, pairing_shift, partner_of};

// The cells that may fit a trigger by themselves, those that may with their partners, and those of either that may be due.
struct Found { alone: u32, paired: u32, due: u32 }

// The partners of the cells of a row.
fn partners_of(row: Row, origin: vec3i) -> Row {
    if pairing_axis().x == 0 { return row_at(partner_of(origin)); }
    let before = neighbours_before(row_at(origin - vec3i(CHUNK_SIDE, 0, 0)), row);
    let after = neighbours_after(row, row_at(origin + vec3i(CHUNK_SIDE, 0, 0)));
    return mix_rows(before, after, EVEN << pairing_shift());
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let chunk = trigger_chunks.items[group.x];
    let index = chunk_index(chunk) * CHUNK_ROWS + group.y * GROUP_SIZE + thread;
    let row = load_row(index);
    let firsts = has_triggers(row);
    if firsts == 0u { return; }
    let origin = chunk * CHUNK_SIDE + vec3i(place_of_row(index));
    var found = filtered(row, partners_of(row, origin), coarse_rolls_of(origin));
    if tick.is_unfiltered != 0u { found = Found(firsts, firsts, firsts); }

    // Looking at every cell is slow, so it is put off to the last ticks before a chunk would sleep.
    let ticks_left = countOneBits(atomicLoad(&dirty[chunk_index(chunk)]) & DIRTY_STEP);
    let waiting = select(0u, found.paired, ticks_left <= TURNS) | select(0u, found.alone, ticks_left <= 1u);
    if (found.due | waiting) != 0u { push_trigger_candidates(Candidates(index, found.due, waiting)); }
}
