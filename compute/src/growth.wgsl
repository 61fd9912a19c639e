// When a pass asks for more room. `growth.rs` says why it must then wait.

// It asks before it is short, and for twice what it needs.
fn room_wanted(room: vec3u, needs: vec3u, most: vec3u) -> vec3u {
    return select(room, min(2u * min(needs, most), most), needs > room - room / 4u);
}

fn counted_down(wait: u32) -> u32 { return wait - min(wait, 1u); }
