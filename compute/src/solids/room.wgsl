// How a survey asks for more room, and comes by it. `room.rs` says why it must wait.
// From Rust: Agenda, GROWTH_TURNS.

import package::grid::tiles::tile_count;

// The agenda after a survey that needed this many runs, seams and bodies. It asks before it is short.
fn asking_for(old: Agenda, needs: vec3u) -> Agenda {
    var agenda = old;
    let room = old.room;
    let most = old.most_room;
    var wanted = select(room, 2u * min(needs, most), needs > room - room / 4u);
    wanted = min(vec3u(wanted.x, max(wanted.y, wanted.x / 2u), wanted.z), most);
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
    agenda.growth_wait -= min(old.growth_wait, 1u);
    agenda.wait -= min(old.wait, 1u);
    return agenda;
}

// Whether it is counting turns, so that the world must not be taken to be at rest.
fn is_pending(agenda: Agenda) -> bool { return (agenda.tiles_owed | agenda.growth_wait | agenda.wait) != 0u; }
