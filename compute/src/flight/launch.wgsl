// How any pass throws a cell.

import package::flight::flyers::{
    FASTEST_THROW, FLYER_COUNT, FLYER_ROOM, Flyer, MIDDLE, flyer_capacity, flyers, flyers_word, mark_aloft,
    pack_flyer, push_flyer, unmark_aloft,
};

// The powder or liquid that is in this cell at the end of the tick flies off, unless it is in flight
// already. One pass must not give a cell two velocities. If a tick asks for more than there is room
// for, none of those fly, since which of them came first depends on the threads.
fn launch(cell: vec3i, velocity: vec3i) {
    if mark_aloft(cell) { return; }
    let flyer = Flyer(cell, MIDDLE, clamp(velocity, vec3i(-FASTEST_THROW), vec3i(FASTEST_THROW)), true);
    if !push_flyer(pack_flyer(flyer)) { unmark_aloft(cell); }
}

// A pass that launches before the fall, or between ticks, must stay within the room. One thread of
// the pass before it calls this.
fn note_room() {
    let capacity = flyer_capacity();
    atomicStore(&flyers[FLYER_ROOM], capacity - min(flyers_word(FLYER_COUNT), capacity));
}

// Whether a cell is among those that fly, when so many would. It leaves room for luck.
fn has_room(wanted: u32, random: u32) -> bool {
    let room = flyers_word(FLYER_ROOM);
    return random % max(wanted, 1u) < room - min(room, room / 16u + 512u);
}

// From -1/2 to 1/2 of `spread` along each axis.
fn scatter(random: u32, spread: i32) -> vec3i {
    let steps = vec3i((vec3u(random) >> vec3u(0u, 10u, 20u)) & vec3u(1023u));
    return (2 * steps - 1023) * spread / 2048;
}
