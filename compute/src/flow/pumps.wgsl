// A word for each column.

import package::fixed::ONE;
import package::flow::liquids::{LIQUID_COUNT, rank_of};
import package::flow::strata::STEP_TICKS;
import package::flow::tiles::column_index;
import package::grid::addressing::{chunk_index, chunk_of};
import package::grid::dirty::{DIRTY_FLOW, raise_dirty};

var<storage, read_write> flow_pumps: array<atomic<u32>>;

// So many cells of one liquid, at a height of a column. If they are none, a false floor lies there, and this
// much smooth depth is `passed` down through it, or up if that is negative.
struct Pumping { cells: u32, y: i32, rank: u32, passed: i32 }

const PASSED_UNIT = ONE / 32;
// In place of a count of cells, this is the sign of what is passed.
const UPWARDS = 3u;
const_assert LIQUID_COUNT <= 256u && u32(STEP_TICKS) < UPWARDS;

fn unpack_pumping(word: u32) -> Pumping {
    let is_upwards = word % 4u == UPWARDS;
    let passed = i32(word >> 24u) * select(PASSED_UNIT, -PASSED_UNIT, is_upwards);
    return Pumping(select(word % 4u, 0u, is_upwards), i32(word / 4u % (1u << 14u)), (word >> 16u) % 256u, passed);
}

fn pack_pumping(it: Pumping) -> u32 {
    return select(it.cells, UPWARDS, it.passed < 0) | (u32(it.y) * 4u) | (it.rank << 16u) | (u32(min(abs(it.passed) / PASSED_UNIT, 255)) << 24u);
}

fn is_false_floor(it: Pumping) -> bool { return it.cells == 0u && it.y != 0; }

fn lay_false_floor(cell: vec3i, rank: u32, passed: i32) {
    atomicMax(&flow_pumps[column_index(cell.xz)], pack_pumping(Pumping(0u, cell.y, rank, passed)));
}

// Asks for one more cell there, if it is of a liquid. The thread must own the column.
fn pump(cell: vec3i, code: u32) {
    let rank = rank_of(code);
    if rank == LIQUID_COUNT { return; }
    let at = column_index(cell.xz);
    let cells = min(unpack_pumping(atomicLoad(&flow_pumps[at])).cells + 1u, u32(STEP_TICKS));
    atomicStore(&flow_pumps[at], pack_pumping(Pumping(cells, cell.y, rank, 0)));
    // No cell has changed, so a world whose pumps are all stopped can rest.
    raise_dirty(chunk_index(chunk_of(cell)), DIRTY_FLOW);
}
