import package::flight::flyers::{
    FASTEST_THROW, Flyer, GRAVITY, GROUP_SIZE, LONGEST_LAG, MIDDLE, PLACE_UNIT, SPEED_UNIT, TERMINAL_SPEED, aloft_in, flyer_in,
    pack_flyer,
};
import package::flight::launch::scatter;
import package::flight::moves::{CALLED_OFF, FLIES_ON, LANDS, Move, claim_for, has_overflowed, is_on_roll, store_move};
import package::flight::path::{advanced, cell_holding, has_ended, next_axis, next_cell, path_between};
import package::fixed::magnitude;
import package::grid::addressing::{bit_of, is_inside, number_of, row_index};
import package::grid::cells::{code_at, load_row};
import package::grid::row::{EMPTY, Row, code_in, either_row, row_of, same_class};
import package::materials::phases::{falls, floats, is_gas, is_liquid};
import package::random::hash_cell;
import package::sim::stored_flags::row_flags;
import package::sim::tick::tick;

// One in two of the cells that come down faster than this bounce.
const BOUNCES_FROM = SPEED_UNIT * 3 / 2;

struct Room { is_open: bool, is_free: bool, is_liquid: bool, code: u32 }

// A flyer passes through gas, what flies or falls, and the class `also`, and can stop only in gas.
// If it could land on what falls, a jet would jam from its foot back to its nozzle.
fn room_in(cell: vec3i, also: Row) -> Room {
    let index = select(0u, row_index(cell), is_inside(cell));
    let row = load_row(index);
    let aloft = aloft_in(index);
    let bit = select(0u, bit_of(cell), is_inside(cell));
    let open = is_gas(row) | ((aloft | row_flags[index].fell) & falls(row)) | same_class(row, also);
    return Room((open & bit) != 0u, (is_gas(row) & ~aloft & bit) != 0u, (is_liquid(row) & bit) != 0u, code_in(row, u32(cell.x & 31)));
}

fn accelerated(velocity: vec3i, row: Row) -> vec3i {
    // What floats down soon goes with the air. The rest feel only a wind, and spray more than grains.
    let wind = tick.wind.velocity;
    let through_air = velocity - vec3i(wind.x, 0, wind.y);
    let speed = magnitude(wind);
    let drag = (min(speed, 32 * SPEED_UNIT) + 2 * min(speed, SPEED_UNIT)) / select(96, 32, is_liquid(row) != 0u);
    let slowed = velocity - select(through_air * vec3i(drag, 0, drag) / 16384, through_air / 8, floats(row) != 0u);
    return vec3i(slowed.x, max(slowed.y - GRAVITY, min(slowed.y, -TERMINAL_SPEED)), slowed.z);
}

// Off a face across `axis`: a quarter of its speed into the face comes back, and some goes sideways.
fn bounced(velocity: vec3i, axis: vec3i, random: u32) -> vec3i {
    let inwards = dot(velocity, axis);
    return (1 - axis) * (velocity * 5 / 8 + scatter(random, abs(inwards) / 2)) - axis * (inwards / 4);
}

fn aim(flyer: Flyer) -> Move {
    let cell = flyer.cell;
    let code = code_at(cell);
    let own = row_of(code);
    if falls(own) == 0u { return Move(pack_flyer(flyer), number_of(cell), LANDS, 0u, 0u); }

    // A jet on its way up is not stopped by its own liquid.
    let also = either_row(row_of(EMPTY), own, is_liquid(own) != 0u && flyer.velocity.y > 0);
    let lead = flyer.place;
    let corner = cell * PLACE_UNIT;
    var room = room_in(cell_holding(corner + lead), also);
    let is_on_course = room.is_open && all(abs(lead) <= vec3i(LONGEST_LAG));
    let start = corner + select(MIDDLE, lead, is_on_course);
    let before = clamp(flyer.velocity, vec3i(-FASTEST_THROW), vec3i(FASTEST_THROW));
    var velocity = accelerated(before, own);
    var end = start + (before + velocity) / (2 * SPEED_UNIT / PLACE_UNIT);

    var path = path_between(start, end);
    var goal = select(cell, path.cell, is_on_course && room.is_free);
    var goal_code = room.code;
    var axis = vec3i(0);
    room.is_open = true;
    if !has_ended(path) {
        loop {
            axis = next_axis(path);
            room = room_in(next_cell(path, axis), also);
            if room.is_open { path = advanced(path, axis); }
            if room.is_free || all(path.cell == cell) {
                goal = path.cell;
                goal_code = room.code;
            }
            continuing { break if !room.is_open || has_ended(path); }
        }
    }

    var outcome = FLIES_ON;
    if !room.is_open {
        let last = path.cell;
        end = clamp(end, last * PLACE_UNIT, last * PLACE_UNIT + PLACE_UNIT - 1);
        let random = hash_cell(cell, tick.salt);
        let is_coming_down = axis.y * velocity.y < 0;
        let bounces = velocity.y < -BOUNCES_FROM && (random >> 31u) != 0u && !room.is_liquid;
        if is_coming_down && !bounces { outcome = LANDS; } else { velocity = bounced(velocity, axis, random); }
    }
    // One that lags and finds no room to land would be left in mid-air, in the way of all that follow.
    if outcome == LANDS && all(goal == cell) && any(cell_holding(start) != cell) {
        outcome = FLIES_ON;
        end = corner + MIDDLE;
    }
    if any(goal != cell) { claim_for(cell, goal); }
    return Move(pack_flyer(Flyer(cell, end - corner, velocity, false)), number_of(goal), outcome, code ^ goal_code, 0u);
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !is_on_roll(thread.x) { return; }
    let flyer = flyer_in(thread.x);
    var step = Move(vec4u(), 0u, CALLED_OFF, 0u, 0u);
    if !(flyer.is_new && has_overflowed()) && is_inside(flyer.cell) { step = aim(flyer); }
    store_move(thread.x, step);
}
