// From Rust: Visit, LIST_GROUP_SIZE, has_item, slot_of, work.

import package::bits::flag;
import package::fixed::{ONE, halves, pair, quotient};
import package::flow::level::THICK;
import package::flow::liquids::{count_before, count_of, density_of, is_one_liquid, liquid_of, next_rank, set_of};
import package::flow::phase_masks::{GAS, LIQUID, SOLID, find_up};
import package::flow::pumps::{Pumping, is_false_floor, unpack_pumping};
import package::flow::records::{StoredRecord, pack_state, pack_stratum, unpack_level, unpack_motion, unpack_state};
import package::flow::stack::{count_liquid, hanging_floor, has_other_gases_over, room_over, stack_in};
import package::flow::strata::{
    DEEP, FALSE_FLOOR, FRESH, FULL, HANGS, INERTIA, Level, MAIN, Motion, ON_TOP, OVER_GAP, REST_STEPS, RIDES, SEALED,
    SHADED, STEP_TICKS, SUPPLY, Stratum, StratumState, UNDER_AIR, UNREST, WETTED, has,
};
import package::flow::subtiles::{SUBTILE_COLUMNS, column_in_subtile, subtile_of};
import package::flow::tiles::{CHANGED, Column, OPEN, column_index, first_of, length_of};
import package::grid::addressing::grid;
import package::grid::cells::code_at;
import package::grid::row::class_of;
import package::grid::tiles::cell_in;

var<storage, read_write> flow_columns: array<Column>;
var<storage, read> flow_state: array<StoredRecord>;
var<storage, read_write> next_state: array<StoredRecord>;
var<storage, read_write> strata: array<StoredRecord>;

// The surface that feeds a gap with no past is taken to be as high as it needs.
const UNKNOWN_FEED = 0x7fff * ONE;
// A sealed gap still counts as full with this many bubbles, which its body is about to fill.
const MOST_BUBBLES = 1 + STEP_TICKS;
// Liquid may come and go over so many grains that are sinking.
const FEW_GRAINS = 4;
// A layer of up to so many cells RIDES. It then counts as so many times less viscous, or it would creep for minutes.
const THIN_LAYER = 2;
const RIDING_HASTE = 16;
// A pump stalls at this head over the top of the world.
const PUMP_HEAD = 256;

// A gap as it was in the last step. `first` is its heaviest stratum, or 0 if it had none.
struct Past { first: u32, span: u32, is_sealed: bool, feed: i32, head: i32 }

// The highest old gap that overlaps this one. Those of the column before `cursor` are too low.
fn past_of(visit: Visit, old_gaps: u32, cursor: ptr<function, u32>, floor: i32, roof: i32) -> Past {
    var past = Past(0u, 0u, false, UNKNOWN_FEED, 0);
    var gap = *cursor;
    var span = vec2i(0);
    loop {
        let at = visit.was.y + first_of(old_gaps) + gap;
        span = select(vec2i(roof), halves(unpack_level(flow_state[at][0]).span), gap < length_of(old_gaps));
        if span.x < roof && span.y > max(floor, span.x) { past = Past(at, pair(span.x, span.y), false, 0, 0); }
        if span.x < roof { *cursor = gap; }
        gap++;
        continuing { break if span.y >= roof || gap >= length_of(old_gaps); }
    }
    var at = past.first;
    loop {
        let motion = unpack_motion(flow_state[at][1]);
        past = Past(past.first, past.span, has(motion.status, SEALED), max(past.feed, motion.feed), unpack_level(flow_state[at][0]).head);
        at += visit.was.z;
        continuing { break if past.first == 0u || at >= past.first + count_of(visit.was.x) * visit.was.z; }
    }
    return past;
}

// Writes a gap's strata, the heaviest at `first`, with what they inherit.
fn fill_gap(visit: Visit, column: vec2i, first: u32, span: vec2i, past: Past, gap_traits: u32, is_changed: bool, pumping: Pumping) {
    let stack = stack_in(column, span.x, span.y);
    let is_hanging = has(gap_traits, HANGS);
    let vacancy = span.y - span.x - stack.liquid - stack.suspended - stack.afloat;
    var has_other_gases = false;
    if (visit.other_gases & subtile_of(column)) != 0u { has_other_gases = has_other_gases_over(column, stack.top); }
    let room = room_over(column, stack.top, span.y, has_other_gases);
    let stiffness = max(i32(quotient(u32(DEEP), u32(max(span.y - span.x, 1)))), 1);
    let is_same = past.span == pair(span.x, span.y);
    let is_full = stack.liquid > 0 && vacancy <= select(0, MOST_BUBBLES, past.is_sealed || is_hanging);
    let top_liquid = code_at(cell_in(column, stack.liquid_top - 1));
    // What is heavier than the liquid under it is sinking through, and only takes up room.
    var top_grain = top_liquid;
    if stack.afloat > 0 { top_grain = code_at(cell_in(column, stack.top - 1)); }
    let weight = select(0, min(stack.afloat, 4096) * density_of(min(top_grain, top_liquid)), stack.liquid > 0);
    let is_bare = stack.afloat == 0 || (stack.afloat <= FEW_GRAINS && top_grain > top_liquid);

    var base = span.x + stack.suspended;
    var rank = next_rank(visit.now.x, 0u);
    let layers = count_of(visit.now.x);
    var layer = 0u;
    loop {
        let liquid = liquid_of(rank);
        let is_alone = is_one_liquid(visit.liquids);
        var cells = count_liquid(column, span.x, select(stack.liquid_top, span.x, is_alone), rank, liquid.code);
        if is_alone && has(visit.liquids, set_of(rank)) { cells = stack.liquid; }
        let is_main = cells > 0 && base == span.x + stack.suspended;
        let load = min(weight * 4 / liquid.density, 16384) * (ONE / 4);

        var old = StratumState();
        if past.first != 0u && has(visit.was.x, set_of(rank)) {
            old = unpack_state(flow_state[past.first + count_before(visit.was.x, rank) * visit.was.z]);
        }
        var extra = select(0, old.motion.extra, is_same || (cells > 0 && halves(past.span).y == span.y));
        // A flooded gap that has changed its shape keeps its head, not its volume.
        if is_full && past.first != 0u && !is_same {
            extra = select(0, vacancy * ONE + (past.head - (span.y - stack.afloat) * ONE - load) / stiffness, is_main);
        }
        let stays_wet = is_same && has(old.motion.status, WETTED);
        // Cells that have filled a gap before its smooth depth has do not seal it.
        let may_seal = is_full && (!is_same || past.is_sealed || past.head >= span.y * ONE);
        let status = select(old.motion.status & UNREST, REST_STEPS, is_changed) | select(0u, WETTED, cells > 0 || stays_wet)
            | select(0u, FULL, is_full) | select(0u, SEALED, may_seal) | select(0u, FRESH, past.first == 0u) | select(0u, MAIN, is_main)
            | (old.motion.status / INERTIA * INERTIA);

        let is_pumped = pumping.rank == rank && pumping.y >= span.x && pumping.y < span.y && has(status, UNREST)
            && old.level.head / ONE < i32(grid.size.y) + PUMP_HEAD;
        let supply = select(0u, pumping.cells, is_pumped);
        extra += i32(supply) * ONE + select(0, pumping.passed, pumping.rank == rank) * (i32(pumping.y == span.y) - i32(pumping.y + 1 == span.x));

        let at = first + layer * visit.now.z;
        // Until `link_strata`, `base` counts its cells, `top` is where the gap's end, and `head` where its own do.
        let surface = select(stack.top, span.y, is_full);
        let level = Level(pair(span.x, span.y), cells, surface, base + cells + load / ONE, 0u, 0u, old.level.carried);
        next_state[at] = pack_state(StratumState(level, Motion(old.motion.speeds, extra, 0, status, past.feed)));
        let code = select(liquid.code, top_liquid, cells > 0 && class_of(top_liquid) == class_of(liquid.code));
        let rides = is_full && cells <= THIN_LAYER && base > span.x + stack.suspended;
        let viscosity = select(liquid.viscosity, liquid.viscosity / RIDING_HASTE, rides && liquid.viscosity < THICK);
        let traits = flag(liquid.is_shaded, SHADED) | select(0u, ON_TOP, is_bare && cells == stack.liquid) | select(UNDER_AIR, 0u, has_other_gases)
            | (gap_traits & ~select(HANGS, 0u, past.is_sealed)) | select(0u, RIDES, rides) | (supply * SUPPLY);
        strata[at] = pack_stratum(Stratum(
            vec4u(0u), pair(base, cells), pair(vacancy, stiffness), load, viscosity,
            pair(column.x, column.y), pair(stack.top, stack.liquid_top), code, room,
            pair(i32(rank), span.x), pair(i32(layer), i32(layers)), visit.now.z, u32(liquid.density) | traits,
        ));
        base += cells;
        rank = next_rank(visit.now.x, rank + 1u);
        layer++;
        continuing { break if layer >= layers; }
    }
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(workgroup_id) group: vec3u) {
    // A workgroup is a subtile, and loads this once.
    const_assert LIST_GROUP_SIZE == SUBTILE_COLUMNS;
    let visit = work.items[slot_of(group * vec3u(LIST_GROUP_SIZE, 1u, 1u)) / SUBTILE_COLUMNS];
    if !has_item(thread) { return; }
    let column = halves(visit.corner) + column_in_subtile(slot_of(thread));
    let known = flow_columns[column_index(column)];
    flow_columns[column_index(column)].old_gaps = known.gaps;
    if length_of(known.gaps) == 0u { return; }
    let old_gaps = flag(visit.was.w & subtile_of(column), known.old_gaps);
    let is_changed = has(known.signature, CHANGED) || visit.is_pending != 0u;
    let height = i32(grid.size.y);

    var cursor = 0u;
    var roof = 0;
    var gap = 0u;
    loop {
        let ground = find_up(column, roof, height, GAS | LIQUID);
        // Most columns are open to the sky, which needs no search.
        let is_open = gap + 1u == length_of(known.gaps) && has(known.signature, OPEN);
        roof = find_up(column, select(ground, height, is_open), height, SOLID);
        let past = past_of(visit, old_gaps, &cursor, ground, roof);
        var floor = ground;
        if past.is_sealed || past.first == 0u { floor = hanging_floor(column, ground, roof); }
        let pumping = unpack_pumping(known.pumping);
        // It hangs only while something higher feeds it. What sinks through a false floor is a jet.
        if past.feed <= floor * ONE || (is_false_floor(pumping) && pumping.y == roof) { floor = ground; }
        let traits = select(0u, HANGS, floor != ground) | flag(gap, OVER_GAP) | select(0u, FALSE_FLOOR, is_false_floor(pumping) && pumping.y + 1 == floor);
        fill_gap(visit, column, visit.now.y + first_of(known.gaps) + gap, vec2i(floor, roof), past, traits, is_changed, pumping);
        gap++;
        continuing { break if gap >= length_of(known.gaps); }
    }
}
