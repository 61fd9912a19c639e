// The vertices of a pass that covers its target.

fn screen_corner(vertex: u32) -> vec4f {
    return vec4f(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

// One triangle over the whole screen, at the depth of the sky.
@vertex
fn whole_screen(@builtin(vertex_index) vertex: u32) -> @builtin(position) @invariant vec4f {
    return screen_corner(vertex);
}

struct Placed { @builtin(position) clip: vec4f, @location(0) place: vec2f }

// The same, with a place from 0 to 1 for a target of any size.
@vertex
fn placed_screen(@builtin(vertex_index) vertex: u32) -> Placed {
    let clip = screen_corner(vertex);
    return Placed(clip, clip.xy * vec2f(0.5, -0.5) + 0.5);
}
