// A body that goes straight along y or z moves a run at a time, and any other a cell at a time. The
// passes do not tell the two apart: both are a strip, which is some of the 32 cells along x from an origin.

import package::bits::without_lowest_bit;
import package::grid::row::{ALL, Row};
import package::solids::bodies::{Body, FREE, ahead_of, is_straight, surveyed};
import package::solids::matter::is_rigid;
import package::solids::runs::{cells_of, members_at, origin_of_run};

struct Strip { origin: vec3i, cells: u32 }

fn moves_by_runs(body: Body) -> bool { return body.mode == FREE && body.step.x == 0 && is_straight(body); }

// The cells that a strip of this body can have.
fn width_of(body: Body) -> u32 { return select(1u, ALL, moves_by_runs(body)); }

// Those of a strip's cells that are the body's own, and those that press on a cargo and tow one.
fn own_in(body: Body, id: u32, strip: Strip) -> vec3u {
    let member = surveyed(body, strip.origin);
    let shift = u32(member.x & 31);
    return members_at(member, strip.cells << shift, id) >> vec3u(shift);
}

// A cell that has burnt or been cut is the body's no more.
fn own_solids_in(body: Body, id: u32, strip: Strip, row: Row) -> u32 {
    return own_in(body, id, Strip(strip.origin, strip.cells & is_rigid(row))).x;
}

// Whether the strip from here goes where there is none of the body.
fn is_front(body: Body, id: u32, origin: vec3i, distance: i32) -> bool {
    return own_in(body, id, Strip(ahead_of(body, origin, distance), width_of(body))).x == 0u;
}

// A listed item is a run and a quarter of its row. Its cells get a thread each, except on a CPU, which pays for idle ones.
const QUARTERS = 4u;
const QUARTER_CELLS = 8u;
@if(cpu) const ITEM_THREADS = 1u;
@if(!cpu) const ITEM_THREADS = QUARTER_CELLS;

fn quarter_of(body: Body, item: u32) -> u32 {
    return cells_of(item / QUARTERS) & select(0xffu << (item % QUARTERS * QUARTER_CELLS), ALL, moves_by_runs(body));
}

// The cells that a thread takes, if an item has this many.
fn share_of(body: Body, item: u32, slot: u32, threads: u32) -> u32 {
    let thread = slot % threads;
    let is_whole = threads == 1u || moves_by_runs(body);
    return quarter_of(body, item) & select(0x01010101u << thread, select(0u, ALL, thread == 0u), is_whole);
}

// Takes the next strip from such a share. Its origin is where it was at the survey.
fn take_strip(body: Body, run: u32, share: ptr<function, u32>) -> Strip {
    let is_whole = moves_by_runs(body);
    let x = select(firstTrailingBit(*share), 0u, is_whole);
    let cells = select(1u, *share, is_whole);
    *share = select(without_lowest_bit(*share), 0u, is_whole);
    return Strip(origin_of_run(run) + vec3i(i32(x), 0, 0), cells);
}
