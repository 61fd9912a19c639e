// What one sweep of the fall pass does to a stack: a run of loose cells, one on top of another.
//
// The gas under a stack is handed up through it like a bubble, as far as its cells are due to drop.
// A gap of one cell over something firm is special. It closes in the tick's last sweep, whatever the
// speed, and in no other. So a pile settles at once, and every landing is seen by the row flags.

import package::flight::flyers::flyers_word;
import package::grid::addressing::row_index;
import package::grid::cells::load_row;
import package::grid::row::{ALL, OUTSIDE, Row, mix_rows, row_of};
import package::materials::phases::{falls, floats, is_gas};
import package::sim::speeds::{
    Dither, FALL_UNIT, FloatingColumns, PATCH_SIDE, Patches, dither_below, falling_speeds, floating_drops,
    patches_at,
};

// A tick's sweeps count down to 0. A speed of 2.5 drops in sweeps 0 and 1, and in half of sweep 2's.
// The last two members are the same in all of them, and lavapipe would work them out for every row.
struct Sweep { number: u32, is_last: bool, dither: Dither, floating: FloatingColumns, first_aloft: u32 }

fn if_last(sweep: Sweep) -> u32 { return select(0u, ALL, sweep.is_last); }

// The columns in which these patches are due to drop.
fn due_in(patches: Patches, sweep: Sweep) -> u32 {
    let spent = vec4u(sweep.number * FALL_UNIT);
    return dither_below(sweep.dither, min(max(falling_speeds(patches), spent) - spent, vec4u(FALL_UNIT)));
}

// The same for a row of them, whose lightest cells have speeds of their own.
fn due_cells(row: Row, patches_due: u32, sweep: Sweep) -> u32 {
    return (patches_due & ~floats(row)) | (floating_drops(row, sweep.floating) & if_last(sweep));
}

// What a row lies on: the row below, after its own cells have dropped out of it. `firm` masks the
// cells of that which are at rest, and its gas that is directly over such a cell.
struct Footing { row: Row, firm: u32 }

// The cells of `above` that drop, and what the row after it then lies on.
struct Drop { cells: u32, footing: Footing }

fn drop_onto(under: Footing, above: Row, aloft: u32, due: u32, sweep: Sweep) -> Drop {
    let gas = is_gas(under.row);
    let loose = falls(above) & ~aloft;
    let cells = loose & gas & ((under.firm & if_last(sweep)) | (~under.firm & due));
    let firm = (solid_in(above) | (under.firm & (~gas | cells))) & ~(falls(above) & aloft);
    return Drop(cells, Footing(mix_rows(above, under.row, cells), firm));
}

fn solid_in(row: Row) -> u32 { return ~falls(row) & ~is_gas(row); }

// All that a segment of a column does to a footing. From its top down, each column has a stack, which
// may be empty, then a base that is not loose, and then a second such cell.
struct Segment {
    base: Row,
    has_base: u32,
    has_second: u32,
    is_second_solid: u32,
    has_stack: u32,
    is_stack_due: u32,
}

// Looks down from `top`, the highest row of a patch, until every column has shown enough.
fn summarize(top: vec3i, bottom: i32, sweep: Sweep) -> Segment {
    var it = Segment(Row(), 0u, 0u, 0u, 0u, ALL);
    var cell = top;
    var is_open = true;
    loop {
        let patches_due = due_in(patches_at(cell), sweep);
        loop {
            let row = load_row(row_index(cell));
            let loose = falls(row) & ~flyers_word(sweep.first_aloft + row_index(cell));
            let in_stack = loose & ~it.has_base;
            let second = ~loose & it.has_base & ~it.has_second;
            it = Segment(
                mix_rows(it.base, row, ~it.has_base), it.has_base | ~loose, it.has_second | second,
                it.is_second_solid | (second & solid_in(row)), it.has_stack | in_stack,
                it.is_stack_due & (~in_stack | due_cells(row, patches_due, sweep)),
            );
            is_open = (~it.has_base | (is_gas(it.base) & ~it.has_second)) != 0u;
            cell.y--;
            continuing { break if !is_open || (cell.y & (PATCH_SIDE - 1)) == PATCH_SIDE - 1; }
        }
        continuing { break if !is_open || cell.y < bottom; }
    }
    return it;
}

// What lies on top of a segment has this footing.
fn footing_over(segment: Segment, under: Footing, sweep: Sweep) -> Footing {
    let on_solid = (segment.has_second & segment.is_second_solid) | (~segment.has_second & under.firm & ~is_gas(under.row));
    let firm_base = solid_in(segment.base) | (is_gas(segment.base) & on_solid);
    let firm = (segment.has_base & firm_base) | (~segment.has_base & under.firm);
    let rising = mix_rows(under.row, segment.base, segment.has_base);
    let passes = (firm & (if_last(sweep) | ~segment.has_stack)) | (~firm & segment.is_stack_due);
    let stopped = is_gas(rising) & ~passes;
    return Footing(mix_rows(rising, row_of(OUTSIDE), stopped), firm & ~stopped);
}
