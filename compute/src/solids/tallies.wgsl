// What the survey keeps in a run's node. Its `weight` is first a load, and then a number of cells.
// Its `latest` has these flags over a number, which is first an area, and then a body.

import package::solids::runs::{GROUND, body_of, piece_of, record_of, solid_runs};
import package::union_find::{nodes, root_of};

// Its slice is small enough to be a neck.
const THIN = 1u << 31u;
// It stands on such a slice.
const ON_NECK = 1u << 30u;
// It is part of a neck that is giving way.
const SNAPS = 1u << 29u;
// Its piece rests on something, or floats.
const BORNE = 1u << 28u;
// Something other than gas and its own piece is next to it.
const TOUCHED = 1u << 27u;
// It is the foot of a neck from which too much hangs.
const TEARS = 1u << 26u;
// It is the first of a body that must wait for room.
const WAITS = 1u << 25u;
const NUMBER = WAITS - 1u;

fn has_flag(run: u32, flag: u32) -> bool { return (atomicLoad(&nodes[run].latest) & flag) != 0u; }

fn set_flags(run: u32, flags: u32) { if flags != 0u { atomicOr(&nodes[run].latest, flags); } }

fn number_in(run: u32) -> u32 { return atomicLoad(&nodes[run].latest) & NUMBER; }

// Until the pieces are labelled, a run's `pressing` counts the cells by which it, and then its block, may hang.
fn hangers_of(run: u32) -> u32 { return atomicLoad(&solid_runs.items[record_of(run)].pressing); }

fn add_hangers(run: u32, count: u32) { atomicAdd(&solid_runs.items[record_of(run)].pressing, count); }

fn clear_hangers(run: u32) { atomicStore(&solid_runs.items[record_of(run)].pressing, 0u); }

fn start_node(node: u32) {
    atomicStore(&nodes[node].parent, node);
    atomicStore(&nodes[node].weight, 0u);
    atomicStore(&nodes[node].latest, 0u);
}

// The first run of the body that a piece is part of, once stacks are joined.
fn first_of_body(piece: u32) -> u32 {
    let stack = root_of(piece);
    return select(stack, piece, stack == GROUND);
}

// Whether a run is in a neck that snaps, or in a speck that nothing bears, once it is labelled with its body.
fn crumbles(run: u32) -> bool {
    let piece = piece_of(run);
    let stack = root_of(piece);
    let is_speck = piece != GROUND && body_of(run) == 0u && !has_flag(stack, WAITS);
    let gives = (has_flag(run, SNAPS) && stack == GROUND) || (has_flag(run, TEARS) && piece == GROUND);
    return gives || (is_speck && !has_flag(piece, BORNE));
}
