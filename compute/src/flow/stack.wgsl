// What lies on the floor of a gap.

import package::bits::{flag, highest_bit, without_lowest_bit};
import package::flow::liquids::{is_one_liquid, set_of};
import package::flow::phase_masks::{
    GAS, LIQUID, POWDER, cells_from, cells_of, chunk_floor, find_down, find_up, phase_chunk_of, phases_at, summary_of,
};
import package::flow::strata::{MOST_DEALT, STEP_TICKS};
import package::flow::subtiles::subtile_of;
import package::grid::addressing::{CHUNK_SIDE, grid};
import package::grid::cells::code_at;
import package::grid::row::{EMPTY, class_of};
import package::grid::tiles::cell_in;

// A stack goes up to the first two cells of gas together, so that bubbles on their way up do not cut it short.
struct Stack {
    // The heights just over its highest cell, and over its highest liquid.
    top: i32,
    liquid_top: i32,
    liquid: i32,
    // Powder under some liquid only takes up room. Powder over it all is a load.
    suspended: i32,
    afloat: i32,
}

fn stack_in(column: vec2i, floor: i32, roof: i32) -> Stack {
    var stack = Stack(floor, floor, 0, 0, 0);
    var y = min(floor, roof - 1);
    var gas_below = 0u;
    var ends = 0u;
    loop {
        let phases = phases_at(column, y);
        let within = select(0u, cells_from(y, roof), floor < roof);
        let gas = cells_of(phases, GAS) & within;
        ends = gas & ((gas << 1u) | gas_below);
        let stacked = within & (ends - 1u) & ~ends;
        let liquid = cells_of(phases, LIQUID) & stacked;
        let powder = cells_of(phases, POWDER) & stacked;
        y = chunk_floor(y) + CHUNK_SIDE;
        stack.afloat += i32(countOneBits(powder));
        if liquid != 0u {
            let afloat = i32(countOneBits(powder >> highest_bit(liquid)));
            stack.suspended += stack.afloat - afloat;
            stack.afloat = afloat;
            stack.liquid += i32(countOneBits(liquid));
            stack.liquid_top = y - i32(countLeadingZeros(liquid));
        }
        if (liquid | powder) != 0u { stack.top = y - i32(countLeadingZeros(liquid | powder)); }
        gas_below = gas >> 31u;
        continuing { break if ends != 0u || y >= roof; }
    }
    return stack;
}

// How many cells of one liquid lie from `floor` up to `top`. Only a chunk of several needs its codes read.
fn count_liquid(column: vec2i, floor: i32, top: i32, rank: u32, code: u32) -> i32 {
    var count = 0u;
    for (var y = floor; y < top; y = chunk_floor(y) + CHUNK_SIDE) {
        let liquids = summary_of(phase_chunk_of(column, y)).liquids;
        let cells = flag(liquids & set_of(rank), cells_of(phases_at(column, y), LIQUID) & cells_from(y, top));
        count += countOneBits(cells);
        for (var left = select(cells, 0u, is_one_liquid(liquids)); left != 0u; left = without_lowest_bit(left)) {
            let cell = cell_in(column, chunk_floor(y) + i32(firstTrailingBit(left)));
            count -= u32(class_of(code_at(cell)) != class_of(code));
        }
    }
    return i32(count);
}

// Whether the cells that a stack could gain may take the place of anything but air.
fn has_other_gases_over(column: vec2i, top: i32) -> bool {
    let ends = min(vec2i(top, top + MOST_DEALT - 1), vec2i(i32(grid.size.y) - 1));
    let subtiles = summary_of(phase_chunk_of(column, ends.x)).other_gases | summary_of(phase_chunk_of(column, ends.y)).other_gases;
    return (subtiles & subtile_of(column)) != 0u;
}

// How many cells of air a stack could take the place of. Other gases are lifted, and never lost.
fn room_over(column: vec2i, top: i32, roof: i32, has_other_gases: bool) -> i32 {
    let end = find_up(column, top, select(min(top + MOST_DEALT, roof), roof, has_other_gases), POWDER | LIQUID);
    var room = select(end - top, 0, has_other_gases);
    for (var y = top; has_other_gases && y < end && room < MOST_DEALT; y++) { room += i32(code_at(cell_in(column, y)) == EMPTY); }
    return room;
}

// Where liquid that hangs from the roof ends, as in the outlet of a siphon, or else `floor`. It may
// have fallen since the last step, and it takes two cells of gas under it to part it from the stack.
fn hanging_floor(column: vec2i, floor: i32, roof: i32) -> i32 {
    let top = find_down(column, roof, max(roof - 1 - STEP_TICKS, floor), POWDER | LIQUID);
    let bottom = find_down(column, select(floor, top, top >= roof - STEP_TICKS), floor, GAS | POWDER);
    let is_hanging = bottom < top && find_down(column, bottom - 1, floor, GAS) > floor;
    return select(floor, bottom, is_hanging);
}
