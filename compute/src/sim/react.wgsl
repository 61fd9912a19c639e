// Reactions within sixteen blocks. Which pairs can react, and which of those pass the coarse roll,
// is decided for all at once. Only those few are then looked up, one by one.
// From Rust: Node, TIERS, STACKED, BESIDE, ALONE, tiers_stacked, tiers_beside, tiers_alone.

import package::bits::rotate;
import package::grid::row::{ALL, code_in, mix_rows, row_of};
import package::random::draw;
import package::sim::half::{EVEN, Half, Mask, ODD, mix_halves, swap_x, whole_blocks};
import package::sim::movement::Moved;

var<storage, read> reactions: array<Node>;

// A mask for each of the four rows: low near, low far, high near and high far.
alias Places = vec4u;
alias Tiers = array<u32, TIERS>;

// Cells alone, and pairs by their first cell.
struct Events { alone: Places, along_x: Places, along_z: Places, along_y: Places }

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

// The pairs that pass their roll. Every call turns the same rolls by its own amount.
fn lucky(can: Tiers, rolls: Tiers, turn: u32, could: ptr<function, u32>) -> u32 {
    *could |= can[0] | can[1] | can[2] | can[3] | can[4] | can[5] | can[6];
    return can[0] | (can[1] & rotate(rolls[1], turn)) | (can[2] & rotate(rolls[2], turn))
        | (can[3] & rotate(rolls[3], turn)) | (can[4] & rotate(rolls[4], turn))
        | (can[5] & rotate(rolls[5], turn)) | (can[6] & rotate(rolls[6], turn));
}

// Both rows' pairs along x are tested as one row: the near row's in the even bits, the far row's in the odd.
fn lucky_along_x(half: Half, rolls: Tiers, turn: u32, could: ptr<function, u32>) -> Mask {
    let mirrored = swap_x(half, Mask(ALL));
    let firsts = mix_rows(half.near, mirrored.far, ODD);
    let seconds = mix_rows(mirrored.near, half.far, ODD);
    let pairs = lucky(tiers_beside(firsts, seconds), rolls, turn, could);
    return Mask(pairs, pairs >> 1u) & Mask(EVEN);
}

fn find_events(low: Half, high: Half, rolls: Tiers, could: ptr<function, u32>) -> Events {
    return Events(
        Places(
            lucky(tiers_alone(low.near, low.near), rolls, 0u, could),
            lucky(tiers_alone(low.far, low.far), rolls, 3u, could),
            lucky(tiers_alone(high.near, high.near), rolls, 6u, could),
            lucky(tiers_alone(high.far, high.far), rolls, 9u, could),
        ),
        Places(lucky_along_x(low, rolls, 12u, could), lucky_along_x(high, rolls, 15u, could)),
        Places(
            lucky(tiers_beside(low.near, low.far), rolls, 18u, could), 0u,
            lucky(tiers_beside(high.near, high.far), rolls, 21u, could), 0u,
        ),
        Places(
            lucky(tiers_stacked(low.near, high.near), rolls, 24u, could),
            lucky(tiers_stacked(low.far, high.far), rolls, 27u, could), 0u, 0u,
        ),
    );
}

fn columns_of(places: Places) -> u32 { return places.x | places.y | places.z | places.w; }

fn first_place(places: Places) -> Places {
    let rows_before = Places(0u, places.x, places.x | places.y, places.x | places.y | places.z);
    return select(Places(0u), places & (~places + 1u), rows_before == Places(0u));
}

fn code_in_blocks(blocks: Moved, place: Places) -> u32 {
    let low = mix_rows(blocks.low.near, blocks.low.far, place.y);
    let high = mix_rows(blocks.high.near, blocks.high.far, place.w);
    return code_in(mix_rows(low, high, place.z | place.w), firstTrailingBit(columns_of(place)) & 31u);
}

fn put(blocks: Moved, place: Places, code: u32) -> Moved {
    let cells = Half(row_of(code), row_of(code));
    var changed = blocks;
    changed.low = mix_halves(blocks.low, cells, place.xy);
    changed.high = mix_halves(blocks.high, cells, place.zw);
    return changed;
}

fn outcome_of(section: u32, first: u32, second: u32, roll: u32) -> u32 {
    var at = (section << 16u) | (first << 8u) | second;
    var outcome = 0u;
    loop {
        let node = reactions[at].words;
        let is_passed = (node.xyz >> vec3u(16u)) < vec3u(roll);
        outcome = select(node.x, select(node.y, node.z, is_passed.y), is_passed.x);
        at = select(0u, node.w, all(is_passed));
        continuing { break if at == 0u; }
    }
    return outcome & 0xffffu;
}

// Tries the first event, and takes it off the list with any others whose cells it changed.
fn try_next(blocks: ptr<function, Moved>, events: Events, roll: u32) -> Events {
    let first = first_place(events.alone | events.along_x | events.along_z | events.along_y);
    let is_alone = columns_of(first & events.alone) != 0u;
    let is_x = !is_alone && columns_of(first & events.along_x) != 0u;
    let is_z = !is_alone && !is_x && columns_of(first & events.along_z) != 0u;
    let is_y = !is_alone && !is_x && !is_z;
    let second = select(select(select(first.zwxy, first.yxwz, is_z), first << Places(1u), is_x), first, is_alone);

    let first_code = select(code_in_blocks(*blocks, first), 0u, is_alone);
    let second_code = code_in_blocks(*blocks, second);
    let outcome = outcome_of(select(select(BESIDE, STACKED, is_y), ALONE, is_alone), first_code, second_code, roll);
    *blocks = put(put(*blocks, first, outcome >> 8u), second, outcome & 255u);

    let changed = select(Places(0u), first | second, outcome != ((first_code << 8u) | second_code));
    (*blocks).did |= whole_blocks(columns_of(changed));
    return Events(
        events.alone & ~(changed | select(Places(0u), first, is_alone)),
        events.along_x & ~(changed | (changed >> Places(1u)) | select(Places(0u), first, is_x)),
        events.along_z & ~(changed | changed.yxwz | select(Places(0u), first, is_z)),
        events.along_y & ~(changed | changed.zwxy | select(Places(0u), first, is_y)),
    );
}

fn has_any(events: Events) -> bool { return columns_of(events.alone | events.along_x | events.along_z | events.along_y) != 0u; }

fn react(moved: Moved, stream: ptr<function, u32>) -> Moved {
    var could = moved.could;
    var events = find_events(moved.low, moved.high, coarse_rolls(stream), &could);
    var blocks = Moved(moved.low, moved.high, moved.did, could, moved.has_cliff);
    if has_any(events) {
        // Testing at the bottom spares lavapipe a turn of the loop with every lane off.
        loop {
            events = try_next(&blocks, events, draw(stream) >> 16u);
            continuing { break if !has_any(events); }
        }
    }
    return blocks;
}
