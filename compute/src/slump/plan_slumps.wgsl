// Every swap here takes a cell down and something lighter up, so everything comes to rest.
// From Rust: Line, Swap, LIST_GROUP_SIZE, has_item, item_of, push_proposed_swaps.

import package::bits::rotate;
import package::grid::addressing::{cell_numbered, number_of};
import package::grid::cells::code_at;
import package::grid::row::{class_of, row_of};
import package::materials::phases::{is_fluid, is_steep};
import package::random::{hash, hash_cell};
import package::sim::tick::tick;
import package::slump::claims::claim;

const UP = vec3i(0, 1, 0);
// How far a walk goes into a cliff, and up a column.
const SLUMP_REACH = 512;
const COLUMN_REACH = 2048;
const LONGEST_SWAP = 8;
// A line gives up until its next turn after looking at this many cells: lavapipe cuts long loops short.
const MOST_LOOKS = 6000;

// `count` cells from `donor` down trade places with as many from `receiver` on.
struct Plan { donor: vec3i, receiver: vec3i, count: i32 }

var<private> looks = 0;

fn look_at(cell: vec3i) -> u32 {
    looks++;
    return code_at(cell);
}

fn is_same(code: u32, own: u32) -> bool { return class_of(code) == class_of(own); }
fn is_lighter(code: u32, own: u32) -> bool { return class_of(code) < class_of(own) && is_fluid(row_of(code)) != 0u; }

fn top_of(start: vec3i, own: u32) -> vec3i {
    var top = start;
    while top.y < start.y + COLUMN_REACH && is_same(look_at(top + UP), own) { top += UP; }
    return top;
}

// How many cells, from 1 to `wanted`, lie open beyond `end`. The first is known to.
fn room_ahead(end: vec3i, heading: vec3i, own: u32, wanted: i32) -> i32 {
    var count = 1;
    while count < min(wanted, LONGEST_SWAP) && is_lighter(look_at(end + heading * (count + 1)), own) { count++; }
    return count;
}

// Walks into the cliff from `end`, on a line a little steeper than the powder rests at, and takes
// from the top of a random column that reaches that line.
fn slump(end: vec3i, heading: vec3i, random: u32) -> Plan {
    let powder = look_at(end);
    if !is_lighter(look_at(end + heading), powder) { return Plan(); }
    let period = select(17, 5, is_steep(row_of(powder)) != 0u);
    var cell = end + UP;
    var donor = cell;
    var best = 0u;
    var steps = 0;
    for (; steps < SLUMP_REACH && is_same(look_at(cell), powder); steps++) {
        let ticket = hash(random + u32(steps)) | 1u;
        if ticket > best {
            best = ticket;
            donor = cell;
        }
        // Up and back in turn, with one more up in each period.
        cell += select(-heading, UP, steps % period % 2 == 0);
    }
    if steps < 4 { return Plan(); }
    donor = top_of(donor, powder);
    let spare_height = donor.y - end.y - dot(end - donor, heading) * 3 / 2;
    return Plan(donor, end + heading, room_ahead(end, heading, powder, spare_height / 4));
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let line = item_of(thread);
    let origin = cell_numbered(line.origin);
    let random = hash_cell(origin, tick.salt);

    // Both headings of each start are tried, from a random start on, until one has a swap.
    let turn = random & 31u;
    var left = rotate(line.starts, 32u - turn);
    var heading = tick.slump_axis * select(1, -1, (random & 32u) != 0u);
    var plan = Plan();
    for (var tries = 0u; left != 0u && plan.count == 0 && looks < MOST_LOOKS; tries++) {
        heading = -heading;
        plan = slump(origin + tick.slump_axis * i32((firstTrailingBit(left) + turn) & 31u), heading, hash(random + tries));
        left &= left - (tries & 1u);
    }
    if plan.count == 0 { return; }

    let donor = plan.donor;
    let receiver = plan.receiver;
    for (var at = 0; at < plan.count; at++) { claim(donor - UP * at, receiver + heading * at); }
    push_proposed_swaps(Swap(number_of(donor), number_of(receiver), plan.count * (heading.x + heading.z)));
}
