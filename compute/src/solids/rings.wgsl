// In a turn, a chain of cells can close on itself, and then has no head. It is led by the lowest of its cells that
// could lead it. Those are few, and a ring has one if it has cargo in it or goes round the pivot of a roll.
// From Rust: LONGEST_ARC.

import package::solids::bodies::{Body, TURNING, behind};
import package::solids::strips::{Strip, own_in};

// Whether one of its cells tows a cargo, or is the first to be past the plumb line in a roll.
fn could_lead(body: Body, cell: vec3i, tows: bool) -> bool {
    let has_crossed = dot(behind(body, cell, 0) - body.pivot, body.heading) >= 0 && dot(cell - body.pivot, body.heading) < 0;
    return body.mode == TURNING && (tows || (body.roll != 0 && has_crossed));
}

fn precedes(first: vec3i, second: vec3i) -> bool { return dot(sign(first - second), vec3i(1, 4, 2)) < 0; }

// It walks back until the chain ends, or it meets a better leader or itself.
fn leads_ring(body: Body, id: u32, start: vec3i) -> bool {
    var cell = start;
    var is_towed = false;
    var goes_on = body.mode == TURNING;
    for (var steps = 0u; goes_on; steps++) {
        let own = own_in(body, id, Strip(cell, 1u));
        let last = behind(body, cell, body.distance);
        let is_rival = own.x != 0u && could_lead(body, cell, own.z != 0u);
        is_towed = select(is_towed, own.z != 0u, own.x != 0u);
        if steps == 0u { goes_on = is_rival; } else { goes_on = (own.x != 0u || is_towed) && !(is_rival && precedes(cell, start)); }
        if goes_on && all(last == start) { return true; }
        goes_on = goes_on && steps < LONGEST_ARC;
        cell = last;
    }
    return false;
}
