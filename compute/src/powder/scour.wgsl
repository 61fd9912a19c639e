// From Rust: stirred_tiles, push_stream_loads.

import package::bits::without_lowest_bit;
import package::fixed::{CELL_A_TICK, ONE, magnitude};
import package::flow::surface::{Surface, surface_over};
import package::grid::addressing::{CHUNK_SIDE, UP, column_number, grid, number_of};
import package::grid::cells::code_at;
import package::grid::row::{Row, row_of};
import package::grid::tiles::{cell_in, tile_at};
import package::materials::phases::{is_fluid, is_liquid, slides};
import package::powder::hops::claim;
import package::powder::path::gives_way;
import package::powder::repose::heading_of;
import package::powder::sodden::sodden_of;
import package::random::{draw, hash, hash_cell};
import package::sim::tick::tick;

// Speeds, in 1/256 of a cell a tick. Liquid soaks what it can from 0.15 m/s, and lifts grains from 0.4.
const SOAKS_FROM = 13;
const SCOURS_FROM = 34;
// For each of those units more, the chance out of 4096 that it does so on a step.
const SOAKING = 16;
const SCOURING = 3;
// At so many units more, it scours twice as fast as that.
const TORRENT = 96;
// A grain settles in each cell that it passes with a chance of so much out of 4096, and of so much more
// for each unit under the speed that keeps it up.
const SETTLING = 16;
const SETTLING_IF_SLOW = 32;
const KEEPS_UP = 30;
// In liquid this deep, the bed is calm whatever the current above.
const CALM_DEPTH = 7;
// No bed is found under more liquid than this, and no grain goes further at once.
const DEEPEST = 48;
const FURTHEST = 256;

// In those units.
fn current_of(surface: Surface) -> vec2i { return surface.velocity / (CELL_A_TICK / 256); }

fn is_lucky(chance: i32, random: u32) -> bool { return i32(random & 0xfffu) < chance; }

// The highest cell under a column's moving liquid that is no fluid, and the liquid cells over it.
struct Bed { cell: vec3i, code: u32, depth: i32 }

fn bed_of(column: vec2i) -> Bed {
    // The cells may stand a little over the smooth surface.
    let top = min(surface_over(column).height / ONE + 1, i32(grid.size.y) - 1);
    var bed = Bed(cell_in(column, top + 1), 0u, 0);
    var row = Row();
    loop {
        bed.cell.y--;
        bed.code = code_at(bed.cell);
        row = row_of(bed.code);
        bed.depth += i32(is_liquid(row) != 0u);
        continuing { break if is_fluid(row) == 0u || top - bed.cell.y == DEEPEST; }
    }
    return bed;
}

// A step along an axis, each as often as the current goes that way.
fn step_with(current: vec2i, random: u32) -> vec2i {
    let is_along_x = i32(((random >> 16u) * u32(abs(current.x) + abs(current.y))) >> 16u) < abs(current.x);
    return sign(current) * select(vec2i(0, 1), vec2i(1, 0), is_along_x);
}

// It goes only from one wet column to the next and never uphill, so through no wall.
fn settling_place(start: vec2i, random: u32) -> vec2i {
    var column = start;
    var surface = surface_over(start);
    var stream = random;
    for (var steps = 0; steps < FURTHEST; steps++) {
        let luck = draw(&stream);
        let current = current_of(surface);
        let next = clamp(column + step_with(current, luck), vec2i(0), vec2i(grid.size.xz) - 1);
        let next_surface = surface_over(next);
        let is_deep = is_liquid(row_of(code_at(cell_in(column, surface.height / ONE - CALM_DEPTH)))) != 0u;
        let slowness = max(KEEPS_UP - select(magnitude(current), 0, is_deep), 0);
        let settles = is_lucky(SETTLING + SETTLING_IF_SLOW * slowness, luck);
        if settles || next_surface.height == 0 || next_surface.height > surface.height + 2 * ONE { break; }
        column = next;
        surface = next_surface;
    }
    return column;
}

fn pick(column: vec2i, grain: vec3i, goal: vec3i) {
    claim(column, goal.xz);
    push_stream_loads(vec4u(number_of(grain), number_of(goal), column_number(column), 0u));
}

fn scour(column: vec2i, random: u32) {
    let current = current_of(surface_over(column));
    let bed = bed_of(column);
    let grain = bed.cell;
    if bed.depth == 0 { return; }

    let luck = hash(random);
    let side = grain + heading_of(luck) + i32(((luck >> 16u) * u32(bed.depth + 1)) >> 16u) * UP;
    let bank = code_at(side);
    if sodden_of(bank) != bank || sodden_of(bed.code) != bed.code {
        let soaked = select(grain, side, sodden_of(bank) != bank);
        pick(column, soaked, soaked);
        return;
    }

    // Thin liquid lifts little, so a sheet cuts where it is deepest and gathers in a channel. The grain
    // at the edge of a step goes first, which keeps the bed smooth.
    let is_edge = is_fluid(row_of(code_at(grain + cell_in(step_with(current, luck), 0)))) != 0u;
    let depth = min(bed.depth, 4);
    let excess = max(magnitude(current) - SCOURS_FROM - bed.depth, 0);
    let chance = (excess + excess * excess / TORRENT) * SCOURING * depth * depth / select(128, 16, is_edge);
    let own = row_of(bed.code);
    if !is_lucky(chance, random) || slides(own) == 0u { return; }

    var goal = bed_of(settling_place(column, luck)).cell;
    goal.y++;
    let can_settle = gives_way(row_of(code_at(goal)), own) & gives_way(row_of(code_at(grain + UP)), own);
    if can_settle != 0u && any(goal.xz != column) && goal.y <= grain.y + 1 { pick(column, grain, goal); }
}

// A thread takes half of the columns of one z.
@compute @workgroup_size(CHUNK_SIDE, 2)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let first = tile_at(stirred_tiles.items[group.x].x) * CHUNK_SIDE + vec2i(16 * i32(thread.y), i32(thread.x));
    var lucky = 0u;
    for (var x = 0; x < 16; x++) {
        let column = first + vec2i(x, 0);
        let random = hash_cell(cell_in(column, -1), tick.salt);
        lucky |= u32(is_lucky((magnitude(current_of(surface_over(column))) - SOAKS_FROM) * SOAKING, random)) << u32(x);
    }
    for (; lucky != 0u; lucky = without_lowest_bit(lucky)) {
        let column = first + vec2i(i32(firstTrailingBit(lucky)), 0);
        scour(column, hash_cell(cell_in(column, -1), tick.salt));
    }
}
