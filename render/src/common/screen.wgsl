// The vertices of a pass that covers its target.

// One triangle over the whole screen, at the depth of the sky.
fn screen_corner(vertex: u32) -> vec4f {
    return vec4f(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

struct ScreenPoint { @builtin(position) clip: vec4f, @location(0) place: vec2f }

// The same, with a place from 0 to 1 for a target of any size.
fn screen_point(vertex: u32) -> ScreenPoint {
    let clip = screen_corner(vertex);
    return ScreenPoint(clip, clip.xy * vec2f(0.5, -0.5) + 0.5);
}
