// Reactions within sixteen blocks. Which pairs can react, and which of those pass the coarse roll,
// is decided for all at once. Only those few are then looked up, one by one.
// From Rust: Node, LINK, TIERS, SECTIONS, STACKED, BESIDE, ALONE, tiers_stacked, tiers_beside, tiers_alone.

import package::bits::{halves_of, rotate, union_of};
import package::grid::row::{ALL, OUTSIDE, code_in, either_row, flipped, row_of};
import package::random::draw;
import package::sim::half::{EVEN, Half, either_half, swap_x_and_z, whole_blocks};
import package::sim::movement::Moved;
import package::sim::tick::tick;

var<storage, read> reactions: array<Node>;

// A mask for each of the four rows: low near, low far, high near and high far.
alias Places = vec4u;
alias Tiers = array<u32, TIERS>;

// Cells alone, and pairs by their first cell.
struct Events { alone: Places, along_x: Places, along_z: Places, along_y: Places }

// Whether the world has anything for a batch of the generated tests to find.
fn is_live(batch: u32) -> bool { return (tick.live_batches & batch) != 0u; }

// Element n has one bit in 2^n set.
fn coarse_rolls(stream: ptr<function, u32>) -> Tiers {
    var rolls = Tiers();
    rolls[0] = ALL;
    rolls[1] = draw(stream);
    rolls[2] = rolls[1] & draw(stream);
    rolls[3] = rolls[2] & draw(stream);
    rolls[4] = rolls[3] & draw(stream);
    rolls[5] = rolls[4] & draw(stream);
    rolls[6] = rolls[5] & draw(stream);
    return rolls;
}

// The pairs that pass their roll. Each `test` turns the same rolls by its own amount.
fn lucky(can: Tiers, rolls: Tiers, test: u32, could: ptr<function, u32>) -> u32 {
    let turn = 3u * test;
    *could |= can[0] | can[1] | can[2] | can[3] | can[4] | can[5] | can[6];
    return can[0] | (can[1] & rotate(rolls[1], turn)) | (can[2] & rotate(rolls[2], turn))
        | (can[3] & rotate(rolls[3], turn)) | (can[4] & rotate(rolls[4], turn))
        | (can[5] & rotate(rolls[5], turn)) | (can[6] & rotate(rolls[6], turn));
}

// The search for events. It copies no row: each turn moves the next pair of rows into place, and adds
// what it finds at the end of a vector. The last leaves the blocks as they were.
struct Search { blocks: Moved, beside: vec4u, alone: Places, stacked: vec2u }

// Along x in the lower half and the upper, and then along z.
fn search_beside(search: ptr<function, Search>, rolls: Tiers, turn: u32) {
    var could = (*search).blocks.could;
    let pairs = swap_x_and_z((*search).blocks.low);
    let found = lucky(tiers_beside(pairs.near, pairs.far), rolls, 4u + turn, &could);
    (*search).beside = vec4u((*search).beside.yzw, found);
    (*search).blocks.low = (*search).blocks.high;
    (*search).blocks.high = pairs;
    (*search).blocks.could = could;
}

// The near rows, and then the far.
fn search_stacked(search: ptr<function, Search>, rolls: Tiers, turn: u32) {
    var could = (*search).blocks.could;
    let low = (*search).blocks.low;
    let high = (*search).blocks.high;
    (*search).alone = Places(
        (*search).alone.y, lucky(tiers_alone(low.near, low.near), rolls, turn, &could),
        (*search).alone.w, lucky(tiers_alone(high.near, high.near), rolls, 2u + turn, &could),
    );
    (*search).stacked = vec2u((*search).stacked.y, lucky(tiers_stacked(low.near, high.near), rolls, 8u + turn, &could));
    (*search).blocks.low = Half(low.far, low.near);
    (*search).blocks.high = Half(high.far, high.near);
    (*search).blocks.could = could;
}

// Written out, the turns share the tests of each row. That is faster on a CPU, but on a GPU those
// tests would take more registers than the cells do.
fn find_events(blocks: ptr<function, Moved>, rolls: Tiers) -> Events {
    var search = Search(*blocks, vec4u(), Places(), vec2u());
    @if(cpu) {
        search_beside(&search, rolls, 0u);
        search_beside(&search, rolls, 1u);
        search_beside(&search, rolls, 2u);
        search_beside(&search, rolls, 3u);
        search_stacked(&search, rolls, 0u);
        search_stacked(&search, rolls, 1u);
    }
    @if(!cpu) {
        for (var turn = 0u; turn < 4u; turn++) { search_beside(&search, rolls, turn); }
        for (var turn = 0u; turn < 2u; turn++) { search_stacked(&search, rolls, turn); }
    }
    *blocks = search.blocks;

    // Mirrored, a near row's pairs along x were in the even bits, and a far row's in the odd.
    let beside = search.beside;
    let along_x = (beside.xxyy >> Places(0u, 1u, 0u, 1u)) & Places(EVEN);
    return Events(search.alone, along_x, Places(beside.z, 0u, beside.w, 0u), Places(search.stacked, 0u, 0u));
}

fn places_with_any(events: Events) -> Places { return events.alone | events.along_x | events.along_z | events.along_y; }

// Only the lowest bit of the first row that has any.
fn first_place(places: Places) -> Places {
    let rows_before = Places(0u, places.x, places.x | places.y, places.x | places.y | places.z);
    let lowest_bits = places & (~places + 1u);
    return select(Places(0u), lowest_bits, rows_before == Places(0u));
}

fn code_in_blocks(blocks: Moved, place: Places) -> u32 {
    let half = either_half(blocks.low, blocks.high, (place.z | place.w) != 0u);
    return code_in(either_row(half.near, half.far, (place.y | place.w) != 0u), firstTrailingBit(union_of(place)) & 31u);
}

// XORs the codes of the cells at the two places with `flips`. It finishes each row before the next.
fn flip_cells(blocks: Moved, first: Places, second: Places, flips: vec2u) -> Moved {
    let a = row_of(flips.x);
    let b = row_of(flips.y);
    var changed = blocks;
    changed.low.near = flipped(flipped(blocks.low.near, a, first.x), b, second.x);
    changed.low.far = flipped(flipped(blocks.low.far, a, first.y), b, second.y);
    changed.high.near = flipped(flipped(blocks.high.near, a, first.z), b, second.z);
    changed.high.far = flipped(flipped(blocks.high.far, a, first.w), b, second.w);
    return changed;
}

// The bits of each of the pair's codes that change on this `roll`.
fn flips_of(section: u32, pair: vec2u, roll: u32) -> vec2u {
    let line = pair.x * SECTIONS + section;
    @if(wide) var at = reactions[line].words.x + pair.y;
    @if(!wide) var at = line * (OUTSIDE + 1u) + pair.y;
    var products = pair;
    loop {
        let node = reactions[at].words;
        let outcome = select(node.x, node.y, roll > node.z);
        products = select(halves_of(outcome).yx, pair, roll > node.w);
        at = select(0u, outcome ^ LINK, outcome >= LINK);
        continuing { break if at == 0u; }
    }
    return pair ^ products;
}

// Tries the first event, and takes it off the list with any others whose cells it changed.
fn try_next(blocks: ptr<function, Moved>, events: Events, roll: u32) -> Events {
    let first = first_place(places_with_any(events));
    let is_alone = union_of(first & events.alone) != 0u;
    let is_x = !is_alone && union_of(first & events.along_x) != 0u;
    let is_z = !is_alone && !is_x && union_of(first & events.along_z) != 0u;
    let is_y = !is_alone && !is_x && !is_z;
    let second = select(select(select(first.zwxy, first.yxwz, is_z), first << Places(1u), is_x), first, is_alone);

    let pair = vec2u(select(code_in_blocks(*blocks, first), 0u, is_alone), code_in_blocks(*blocks, second));
    let section = select(select(BESIDE, STACKED, is_y), ALONE, is_alone);
    let flips = flips_of(section, pair, roll) * vec2u(u32(!is_alone), 1u);
    *blocks = flip_cells(*blocks, first, second, flips);

    let changed = select(Places(0u), first | second, any(flips != vec2u(0u)));
    (*blocks).did |= whole_blocks(union_of(changed));
    return Events(
        events.alone & ~(changed | select(Places(0u), first, is_alone)),
        events.along_x & ~(changed | (changed >> Places(1u)) | select(Places(0u), first, is_x)),
        events.along_z & ~(changed | changed.yxwz | select(Places(0u), first, is_z)),
        events.along_y & ~(changed | changed.zwxy | select(Places(0u), first, is_y)),
    );
}

fn has_any(events: Events) -> bool { return union_of(places_with_any(events)) != 0u; }

fn react(moved: Moved, stream: ptr<function, u32>) -> Moved {
    var blocks = moved;
    var events = find_events(&blocks, coarse_rolls(stream));
    if has_any(events) {
        // Testing at the bottom spares lavapipe a turn of the loop with every lane off.
        loop {
            events = try_next(&blocks, events, draw(stream));
            continuing { break if !has_any(events); }
        }
    }
    return blocks;
}
