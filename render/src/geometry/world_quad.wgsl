// One side of a box of cells, anywhere in the world, in two words. Zero is no world quad.

import zandbak_compute::faces::sides::{axis_of, faces_up_its_axis, step_to};

struct WorldQuad {
    low: vec3i,
    // From 1 to 32.
    size: vec3i,
    // 0 to 5 for +x, -x, +y, -y, +z, -z.
    side: u32,
    // 0 if it was drawn as a quad, and 1 if it was traced within a box.
    level: u32,
}

fn pack_quad(face: WorldQuad) -> vec2u {
    let low = vec3u(face.low);
    let size = (vec3u(face.size) - 1u) << vec3u(14u, 19u, 24u);
    return vec2u(
        low.x | (low.z << 14u) | (face.side << 28u) | (1u << 31u),
        low.y | size.x | size.y | size.z | (face.level << 29u),
    );
}

fn unpack_quad(words: vec2u) -> WorldQuad {
    let low = vec3u(words, words.x >> 14u) & vec3u(0x3fffu);
    let size = (vec3u(words.y) >> vec3u(14u, 19u, 24u)) & vec3u(31u);
    return WorldQuad(vec3i(low), vec3i(size) + 1, (words.x >> 28u) & 7u, words.y >> 29u);
}

// One past its highest cell. Metal refuses signed arithmetic on the members themselves.
fn end_of(face: WorldQuad) -> vec3i {
    let low = face.low;
    let size = face.size;
    return low + size;
}

fn normal_of(side: u32) -> vec3f { return vec3f(step_to(side)); }

// The world quad's lowest and highest corner, which are level along its axis.
fn corners_of(face: WorldQuad) -> mat2x3f {
    let size = vec3f(face.size);
    let flat = select(vec3f(0.0), size, axis_of(face.side));
    let low = vec3f(face.low) + select(vec3f(0.0), flat, faces_up_its_axis(face.side));
    return mat2x3f(low, low + size - flat);
}

// How many of `heading` it is from `start` to the world quad's plane.
fn reach_to(face: WorldQuad, start: vec3f, heading: vec3f) -> f32 {
    let normal = normal_of(face.side);
    let closing = dot(heading, normal);
    return dot(corners_of(face)[0] - start, normal) / select(closing, 1e-12, closing == 0.0);
}
