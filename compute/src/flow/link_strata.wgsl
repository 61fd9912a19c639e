// From Rust: LIST_GROUP_SIZE, has_item, slot_of, stratum_of, push_layered_gaps, push_lips.

import package::bits::flag;
import package::fixed::{CELL_A_TICK, ONE, halves};
import package::flow::level::{THICK, state_of};
import package::flow::liquids::{count_before, set_of};
import package::flow::nozzles::{is_wall, may_spurt};
import package::flow::records::{
    StoredRecord, pack_state, pack_stratum, unpack_level, unpack_motion, unpack_state, unpack_stratum,
};
import package::flow::strata::{
    DRAWS, ENCLOSED, FALSE_FLOOR, FRESH, HANGS, LIP, OVER_GAP, OVERHANGS, OWNS, SEALED, Stratum, WETTED, has, heading_of,
    is_siphon, on_side, opposite, roof_of,
};
import package::flow::subtiles::subtile_of;
import package::flow::tiles::{Column, Tile, column_index, first_of, length_of, range_from};
import package::flow::windows::LEAST_DROP;
import package::grid::tiles::{has_tile, tile_index, tile_of};

var<storage, read> flow_tiles: array<Tile>;
var<storage, read> flow_columns: array<Column>;
var<storage, read> next_state: array<StoredRecord>;
var<storage, read_write> flow_state: array<StoredRecord>;
var<storage, read_write> strata: array<StoredRecord>;

// The strata of one liquid in a column. One that is not flowing has none, and so is a wall.
fn strata_in(column: vec2i, rank: u32) -> u32 {
    if !has_tile(tile_of(column)) { return 0u; }
    let now = flow_tiles[tile_index(tile_of(column))].layout_now;
    let gaps = flow_columns[column_index(column)].gaps;
    let is_flowing = has(now.w, subtile_of(column)) && has(now.x, set_of(rank)) && now.y >= stratum_of(0u);
    return select(0u, gaps + now.y + count_before(now.x, rank) * now.z, is_flowing);
}

// Whether the gap under a stratum has air that reaches a neighbour with this floor. A thick liquid could rest beside that.
fn overhangs(at: u32, stratum: Stratum, span: vec2i, floor_beside: i32, status: u32) -> bool {
    if floor_beside < 0 || halves(stratum.base_and_cells).y == 0 || stratum.viscosity >= THICK { return false; }
    let under = unpack_level(next_state[at - 1u][0]);
    return has(stratum.density_and_traits, OVER_GAP) && !is_siphon(span, under, status) && max(under.top, floor_beside) + LEAST_DROP <= roof_of(under);
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let at = stratum_of(slot_of(thread));
    var stratum = unpack_stratum(strata[at]);
    let own = unpack_state(next_state[at]);
    let span = halves(own.level.span);
    var motion = own.motion;
    var is_aired = false;
    var wet_sides = 0u;
    var walls = 0u;
    // The highest floor beside it that is a drop, if any is.
    var floor_beside = -1;

    var side = 0u;
    loop {
        let beside = strata_in(halves(stratum.column) + heading_of(side), u32(halves(stratum.rank_and_floor).x));
        var link = 0u;
        var lowest_floor = 0;
        var rim = span.y;
        var other = first_of(beside);
        var theirs = vec2i(0);
        loop {
            let level = unpack_level(next_state[other][0]);
            theirs = halves(level.span);
            let sill = max(span.x, theirs.x);
            let lintel = min(span.y, theirs.y);
            if sill < lintel && length_of(beside) != 0u {
                if link == 0u { lowest_floor = theirs.x; }
                rim = theirs.x;
                if theirs.x + LEAST_DROP < span.x { floor_beside = max(floor_beside, theirs.x); }
                let first = select(first_of(link), other, link == 0u);
                link = range_from(first, other + 1u - first);
                // Air cannot bubble in through an opening that a higher surface is pressing liquid out of.
                is_aired = is_aired || (level.top < lintel && motion.feed <= lintel * ONE);
                wet_sides |= select(0u, 1u << side, level.base > 0 && level.head > sill);
                if level.head + 1 < sill { motion.status |= DRAWS | flag(motion.status & WETTED, LIP); }
            }
            other++;
            continuing { break if theirs.y >= span.y || other >= first_of(beside) + length_of(beside); }
        }

        // Both ends keep the lowest window's speed. It is the higher end's that counts: for that one,
        // the window is always the lowest.
        let is_own = link != 0u && span.x + i32(side % 2u) > lowest_floor;
        var speed = motion.speeds.x;
        if !is_own { speed = -on_side(unpack_motion(next_state[first_of(link)][1]).speeds, opposite(side)); }
        motion.speeds = vec4i(motion.speeds.yzw, select(0, speed, link != 0u));
        motion.status |= select(0u, OWNS << side, is_own);
        walls += u32(is_wall(rim, own.level));
        stratum.links = vec4u(stratum.links.yzw, link);
        side++;
        continuing { break if side == 4u; }
    }

    if is_aired || !has(motion.status, SEALED) { motion.status &= ~(SEALED | FRESH); }
    if overhangs(at, stratum, span, floor_beside, motion.status) { motion.status |= OVERHANGS | LIP; }
    // Or a puddle would keep notches in its rim, and close them into holes.
    if countOneBits(wet_sides) >= 3u { motion.status |= WETTED | ENCLOSED; }
    if wet_sides == 15u { motion.status |= DRAWS; }
    strata[at][0] = pack_stratum(stratum)[0];
    let state = state_of(stratum, own.level.span, motion, own.level.carried);
    flow_state[at] = pack_state(state);
    // That may be a hole which is drowned, or one that liquid comes up through.
    var is_by_hole = floor_beside >= 0 && has(stratum.density_and_traits, OVER_GAP);
    if is_by_hole && all(abs(motion.speeds) <= vec4i(CELL_A_TICK / 64)) {
        let under = unpack_motion(next_state[at - 1u][1]);
        is_by_hole = has(under.status, SEALED) && under.feed > state.level.top + ONE;
    }
    if has(motion.status, LIP) || is_by_hole || may_spurt(state, walls) || has(stratum.density_and_traits, HANGS | FALSE_FLOOR) { push_lips(at); }
    if halves(stratum.layer_and_layers).x == 0 && halves(stratum.layer_and_layers).y > 1 { push_layered_gaps(at); }
}
