// How the flow asks for more room, and comes by it.
// From Rust: Request, MOST_STRATA, GROWTH_STEPS.

import package::growth::{counted_down, room_wanted};

// It follows the world's size, and as a constant would have every size compiled anew.
var<uniform> least_strata: u32;

fn room_in(request: Request) -> u32 { return clamp(request.granted, least_strata, MOST_STRATA); }

// The request after a step that needed so many records.
fn after_needing(old: Request, needs: u32) -> Request {
    let request = Request(select(old.granted, old.asked, old.wait == 1u), old.asked, counted_down(old.wait));
    let wanted = room_wanted(vec3u(room_in(request)), vec3u(needs), vec3u(MOST_STRATA)).x;
    if request.wait != 0u || wanted == room_in(request) { return request; }
    return Request(request.granted, wanted, GROWTH_STEPS);
}
