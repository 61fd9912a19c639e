// How a survey asks for more room, and comes by it.
// From Rust: Agenda, GROWTH_TURNS.

import package::grid::tiles::tile_count;
import package::growth::{counted_down, room_wanted};

// The agenda after a survey that needed this many runs, seams and bodies.
fn asking_for(old: Agenda, needs: vec3u) -> Agenda {
    var agenda = old;
    let room = old.room;
    var wanted = room_wanted(room, needs, old.most_room);
    wanted.y = min(max(wanted.y, wanted.x / 2u), old.most_room.y);
    // What it asked for on an earlier turn may be all that the host hears of in time.
    if any(wanted > room) && (old.growth_wait == 0u || old.growth_wait == GROWTH_TURNS) {
        agenda.next_room = max(old.next_room, wanted);
        agenda.growth_wait = GROWTH_TURNS;
    }
    return agenda;
}

// The agenda at the start of a turn.
fn advanced(old: Agenda, has_changed: bool) -> Agenda {
    var agenda = old;
    if old.growth_wait == 1u { agenda.room = old.next_room; }
    if old.growth_wait == 1u || has_changed { agenda.tiles_owed = tile_count(); }
    agenda.growth_wait = counted_down(old.growth_wait);
    agenda.wait = counted_down(old.wait);
    return agenda;
}

// Whether it is counting turns, so that the world must not be taken to be at rest.
fn is_pending(agenda: Agenda) -> bool { return (agenda.tiles_owed | agenda.growth_wait | agenda.wait) != 0u; }
