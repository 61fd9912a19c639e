// Vertices that need no buffer.
// From Rust: CUBE_VERTICES.

// Where all the vertices of a shape go for it not to be drawn. A `w` of 0 is undefined.
const COLLAPSED = vec4f(0.0, 0.0, 0.5, 1.0);

// The corners of the unit cube as a strip of 14 vertices, counter-clockwise from outside.
fn cube_corner(vertex: u32) -> vec3f {
    return vec3f((vec3u(0x287au, 0x02afu, 0x31e3u) >> vec3u(vertex)) & vec3u(1u));
}

// One of `count` places around the unit square, from the origin and first along `x`.
fn around_square(index: u32, count: u32) -> vec2f {
    let turn = f32(index % count) / f32(count) * 4.0;
    return saturate(vec2f(min(turn, 3.0 - turn), min(turn - 1.0, 4.0 - turn)));
}
