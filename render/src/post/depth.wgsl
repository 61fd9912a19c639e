// From Rust: whole_screen.

import package::common::maths::INFINITY_BITS;
import package::geometry::visibility::NOWHERE;
import package::post::nearest::depth_at;

// As bits, because OpenGL cannot draw to a 32-bit float.
@fragment
fn measure_depth(@builtin(position) position: vec4f) -> @location(0) u32 {
    let depth = depth_at(position.xy);
    return select(bitcast<u32>(depth), INFINITY_BITS, depth >= NOWHERE);
}
