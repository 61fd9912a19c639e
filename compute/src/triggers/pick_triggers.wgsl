// A thread takes a row's candidates, and tries them one by one. Loops here test at the bottom, which
// spares lavapipe a turn with every lane off.
// From Rust: Candidates, Picks, LIST_GROUP_SIZE, has_item, item_of, push_trigger_picks, celsius_at.

import package::bits::without_lowest_bit;
import package::grid::addressing::{CHUNK_ROWS, origin_of_row};
import package::grid::cells::{code_at, row_at};
import package::grid::dirty::{DIRTY_STEP, dirty, keep_awake};
import package::grid::row::code_in;
import package::random::hash_cell;
import package::sim::tick::tick;
import package::triggers::entries::{ABOVE, ALONE, BELOW, BESIDE, beat, coarse_rolls_of, partner_of, triggers};

const FINE_SALT = 0x1ce4e5b9u;
const TIE_SALT = 0x133111ebu;

struct Pick {
    // The place in its list of the entry that fires, from 1, or else 0.
    place: u32,
    is_alone: bool,
    // Whether any entry was found to fit, due or not.
    could: bool,
}

// How many coarse rolls in a row a cell has passed.
fn luck_of(cell: vec3i) -> u32 {
    let x = cell.x & 31;
    let rolls = coarse_rolls_of(cell - vec3i(x, 0, 0));
    let low = (vec3u(rolls[1], rolls[2], rolls[3]) >> vec3u(u32(x))) & vec3u(1u);
    let high = (vec3u(rolls[4], rolls[5], rolls[6]) >> vec3u(u32(x))) & vec3u(1u);
    return dot(low + high, vec3u(1u));
}

fn bit_of(word: u32, code: u32) -> u32 { return (word >> (code % 32u)) & 1u; }

// Whether the cells around `cell`, or around its partner, are as a count wants. It takes the nine rows
// that the cell's own column crosses, and then, at the side of a chunk, the nine beyond.
fn has_neighbours(entry: u32, which: u32, cell: vec3i) -> bool {
    let count = &triggers[entry].counts[which];
    let middle = select(cell, partner_of(cell), (*count).around != 0u);
    let least = (*count).least;
    let most = (*count).most;
    let x = middle.x & 31;
    let rows = select(9u, 18u, x == 0 || x == 31);
    var found = 0u;
    var at = 0u;
    loop {
        let beyond = select(0, select(1, -1, x == 0), at >= 9u);
        let row = row_at(middle + vec3i(beyond, i32(at % 3u) - 1, i32(at / 3u % 3u) - 1));
        let xs = x + vec3i(-1, 0, 1);
        let is_in_row = (xs >> vec3u(5u)) == vec3i(beyond);
        let codes = vec3u(code_in(row, u32(xs.x & 31)), code_in(row, u32(x)), code_in(row, u32(xs.z & 31)));
        let words = codes / 32u;
        let hits = vec3u(
            bit_of((*count).codes[words.x], codes.x),
            bit_of((*count).codes[words.y], codes.y) & u32(at != 4u),
            bit_of((*count).codes[words.z], codes.z),
        );
        found += dot(hits, vec3u(is_in_row));
        at++;
        continuing { break if at == rows || found > most || (found >= least && most == 26u); }
    }
    return least <= found && found <= most;
}

// Whether an entry would fire, given the time and the luck.
fn fits(entry: u32, cell: vec3i, partner: u32) -> bool {
    let rise = partner_of(cell).y - cell.y;
    let place = select(select(BESIDE, BELOW, rise < 0), ABOVE, rise > 0);
    let places = triggers[entry].places;
    var does = places == ALONE || ((places & place) != 0u && bit_of(triggers[entry].partners[partner / 32u], partner) != 0u);
    let celsius = celsius_at(cell);
    let range = triggers[entry].temperatures;
    does = does && range.x <= celsius && celsius <= range.y;
    var left = triggers[entry].count_count;
    if does && left != 0u {
        loop {
            left--;
            does = has_neighbours(entry, left, cell);
            continuing { break if !does || left == 0u; }
        }
    }
    return does;
}

// Goes through the list of a cell, which with its partner has these codes. Unless it `is_waiting`, it
// passes over what is not due.
fn pick(cell: vec3i, codes: vec2u, is_waiting: bool) -> Pick {
    let luck = luck_of(cell);
    let roll = hash_cell(cell, tick.salt ^ FINE_SALT);
    var picked = Pick();
    var entry = codes.x;
    var place = 1u;
    loop {
        let it = &triggers[entry];
        let is_due = luck >= (*it).tier && roll - (*it).first_roll <= (*it).more_rolls && beat(max((*it).period, 1u)) != 0u;
        if (is_due || (is_waiting && !picked.could)) && fits(entry, cell, codes.y) {
            picked = Pick(select(0u, place, is_due), (*it).places == ALONE, true);
        }
        entry = (*it).next;
        place++;
        continuing { break if entry == 0u || picked.place != 0u; }
    }
    return picked;
}

// The same, but a pair gives way if its second cell fires by itself. If that is for the same pair, a
// coin decides.
fn pick_without_rival(cell: vec3i, is_waiting: bool) -> Pick {
    let partner = partner_of(cell);
    let codes = vec2u(code_at(cell), code_at(partner));
    let lower = min(cell, partner);
    let wins_tie = ((hash_cell(lower, tick.salt ^ TIE_SALT) & 1u) != 0u) == all(cell == lower);
    var own = Pick();
    var is_rivals_turn = false;
    loop {
        let picked = pick(select(cell, partner, is_rivals_turn), select(codes, codes.yx, is_rivals_turn), is_waiting && !is_rivals_turn);
        if !is_rivals_turn { own = picked; } else if picked.place != 0u && (picked.is_alone || !wins_tie) { own.place = 0u; }
        is_rivals_turn = !is_rivals_turn && own.place != 0u && !own.is_alone;
        continuing { break if !is_rivals_turn; }
    }
    return own;
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let candidates = item_of(thread);
    let origin = origin_of_row(candidates.row);
    let chunk = candidates.row / CHUNK_ROWS;
    var planes = vec4u(0u);
    var left = candidates.due | candidates.waiting;
    loop {
        // Whichever thread first finds a reason for the chunk to stay awake spares the others the search.
        let is_awake = (atomicLoad(&dirty[chunk]) & DIRTY_STEP) == DIRTY_STEP;
        if is_awake { left &= candidates.due; }
        if left != 0u {
            let x = firstTrailingBit(left);
            let picked = pick_without_rival(origin + vec3i(i32(x), 0, 0), !is_awake && bit_of(candidates.waiting, x) != 0u);
            planes |= ((vec4u(picked.place) >> vec4u(0u, 1u, 2u, 3u)) & vec4u(1u)) << vec4u(x);
            if picked.could && !is_awake { keep_awake(chunk); }
        }
        left = without_lowest_bit(left);
        continuing { break if left == 0u; }
    }
    if any(planes != vec4u(0u)) { push_trigger_picks(Picks(candidates.row, array(planes.x, planes.y, planes.z, planes.w))); }
}
