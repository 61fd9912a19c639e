// How the flow asks for more room, and comes by it. `growth.rs` says why it must wait.
// From Rust: Request, MOST_STRATA, GROWTH_STEPS.

var<uniform> least_strata: u32;

fn room_in(request: Request) -> u32 { return clamp(request.granted, least_strata, MOST_STRATA); }

// The request after a step that needed so many records. It asks before it is short.
fn after_needing(old: Request, needs: u32) -> Request {
    let request = Request(select(old.granted, old.asked, old.wait == 1u), old.asked, old.wait - min(old.wait, 1u));
    let room = room_in(request);
    if request.wait != 0u || room == MOST_STRATA || needs <= room - room / 4u { return request; }
    return Request(request.granted, min(2u * min(needs, MOST_STRATA), MOST_STRATA), GROWTH_STEPS);
}
