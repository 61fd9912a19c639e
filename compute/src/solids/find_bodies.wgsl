// From pieces to bodies. Pieces that rest on each other are joined into stacks, and a stack that does not
// reach the ground is one body, as a boat is with its cargo. In one that does, each piece is a body by itself.
// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::bits::without_lowest_bit;
import package::grid::addressing::{UP, chunk_index, chunk_of, row_index};
import package::grid::cells::{load_row, row_at};
import package::grid::dirty::{DIRTY_SOLIDS, raise_dirty};
import package::grid::row::{Row, code_in};
import package::materials::phases::is_liquid;
import package::prefix_sum::{SUM_THREADS, rank_and_total, share_of};
import package::solids::beds::{descent_from, is_descending, leaning_on, next_bed};
import package::solids::bodies::{SMALL_BODY, moving_runs, solid_bodies};
import package::solids::dispatches::{PIECES, dispatch_threads};
import package::solids::matter::{BELOW, density_of};
import package::solids::pieces::pieces;
import package::solids::room::asking_for;
import package::solids::runs::{GROUND, RUN_GROUP, cells_of, origin_of_run, piece_of, run_for, solid_runs};
import package::solids::signatures::{HAS_LOOSE, signature_index, solid_signatures};
import package::solids::tallies::{BORNE, WAITS, first_of_body, has_flag, set_flags};
import package::union_find::{nodes, unite};

// A smaller piece is a speck. It crumbles if nothing bears it.
const LEAST_CELLS = 8u;
// So is a small one, in a survey that finds more than this many of them in the air: that is a shower of gravel.
const SHOWER = 512u;

// For every 32 runs, a bit for each that is the first of a body, and one for each that is so even in a shower.
// All are zero between surveys.
struct Candidates { @size(8) small_in_air: atomic<u32>, words: array<array<atomic<u32>, 2>> }

var<storage, read_write> candidates: Candidates;

fn floats(row: Row, below: Row, origin: vec3i, cells: u32) -> bool {
    let afloat = cells & is_liquid(below) & ~is_liquid(row_at(origin + UP));
    let x = firstTrailingBit(afloat) % 32u;
    return afloat != 0u && density_of(code_in(row, x)) < density_of(code_in(below, x));
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn join_stacks(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let run = item_of(thread);
    let piece = piece_of(run);
    let origin = origin_of_run(run);
    let cells = cells_of(run);
    let row = load_row(row_index(origin));
    let below = row_at(origin - UP);
    var is_borne = floats(row, below, origin, cells);
    var descent = descent_from(origin - UP, cells & leaning_on(below, origin, BELOW));
    while is_descending(descent) {
        let bed = next_bed(&descent);
        if bed.cells != 0u && piece_of(bed.run) != piece {
            unite(piece, piece_of(bed.run));
            is_borne = true;
        }
    }
    if is_borne { set_flags(piece, BORNE); }
}

@compute @workgroup_size(RUN_GROUP)
fn nominate_bodies(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    let piece = piece_of(run);
    if piece == GROUND { return; }
    let chunk = chunk_of(origin_of_run(run));
    if (atomicLoad(&solid_signatures.items[signature_index(chunk)].flags) & HAS_LOOSE) == 0u {
        atomicOr(&solid_signatures.items[signature_index(chunk)].flags, HAS_LOOSE);
        // Its contacts must be hashed now, whether or not it changes again.
        raise_dirty(chunk_index(chunk), DIRTY_SOLIDS);
    }

    // The thread that counts a piece's last needed cell speaks for it.
    if atomicLoad(&nodes[piece].weight) >= SMALL_BODY { return; }
    let count = countOneBits(cells_of(run));
    let before = atomicAdd(&nodes[piece].weight, count);
    let needed = vec2u(LEAST_CELLS, SMALL_BODY);
    let passes = vec2u(vec2u(before) < needed) & vec2u(vec2u(before + count) >= needed);
    if all(passes == vec2u(0u)) { return; }
    let first = first_of_body(piece);
    atomicOr(&candidates.words[first / 32u][0], passes.x << (first % 32u));
    atomicOr(&candidates.words[first / 32u][1], passes.y << (first % 32u));
    if !has_flag(piece, BORNE) { atomicAdd(&candidates.small_in_air, passes.x - passes.y); }
}

// Numbers the bodies from 1, in the order of their first runs.
@compute @workgroup_size(SUM_THREADS)
fn number_bodies(@builtin(local_invocation_index) thread: u32) {
    let share = share_of(thread, solid_runs.count / 32u + 1u);
    let kind = u32(atomicLoad(&candidates.small_in_air) > SHOWER);
    let room = solid_signatures.agenda.room.z;
    var count = 0u;
    for (var word = share.x; word < share.y; word++) { count += countOneBits(atomicLoad(&candidates.words[word][kind])); }
    let sums = rank_and_total(thread, SUM_THREADS, count);
    var id = sums.x + 1u;
    for (var word = share.x; word < share.y; word++) {
        for (var left = atomicLoad(&candidates.words[word][kind]); left != 0u; left = without_lowest_bit(left)) {
            set_flags(word * 32u + firstTrailingBit(left), select(WAITS, id, id < room));
            id++;
        }
        atomicStore(&candidates.words[word][0], 0u);
        atomicStore(&candidates.words[word][1], 0u);
    }
    storageBarrier();
    if thread != 0u { return; }
    pieces.count = min(sums.y, room - 1u);
    dispatch_threads(PIECES, pieces.count);
    solid_signatures.agenda = asking_for(solid_signatures.agenda, vec3u(0u, 0u, sums.y));
    atomicStore(&candidates.small_in_air, 0u);
    atomicStore(&solid_bodies.in_use, 0u);
    atomicStore(&moving_runs.in_use, 0u);
    atomicStore(&moving_runs.count, 0u);
}
