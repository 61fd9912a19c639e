// As bits, because OpenGL cannot draw to a 32-bit float.
@fragment
fn measure_depth(@builtin(position) position: vec4f) -> @location(0) u32 {
    let depth = depth_at(position.xy);
    return select(bitcast<u32>(depth), INFINITY_BITS, depth >= NOWHERE);
}
