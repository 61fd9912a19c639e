// One side of a box of cells, anywhere in the world, in two words. Zero is no patch.

struct Patch {
    low: vec3i,
    // From 1 to 32.
    size: vec3i,
    // 0 to 5 for +x, -x, +y, -y, +z, -z.
    side: u32,
    // 0 if it was drawn as a quad, and 1 if it was traced within a box.
    level: u32,
}

fn pack_patch(face: Patch) -> vec2u {
    let low = vec3u(face.low);
    let size = (vec3u(face.size) - 1u) << vec3u(14u, 19u, 24u);
    return vec2u(
        low.x | (low.z << 14u) | (face.side << 28u) | (1u << 31u),
        low.y | size.x | size.y | size.z | (face.level << 29u),
    );
}

fn unpack_patch(words: vec2u) -> Patch {
    let low = vec3u(words, words.x >> 14u) & vec3u(0x3fffu);
    let size = (vec3u(words.y) >> vec3u(14u, 19u, 24u)) & vec3u(31u);
    return Patch(vec3i(low), vec3i(size) + 1, (words.x >> 28u) & 7u, words.y >> 29u);
}

fn normal_of(side: u32) -> vec3f { return vec3f(step_to(side)); }

// The patch's lowest and highest corner, which are level along its axis.
fn corners_of(face: Patch) -> mat2x3f {
    let flat = select(vec3i(0), face.size, axis_of(face.side));
    let lift = select(vec3i(0), flat, faces_up_its_axis(face.side));
    let low = face.low;
    let size = face.size;
    return mat2x3f(vec3f(low + lift), vec3f(low + lift + size - flat));
}

// How many of `heading` it is from `start` to the patch's plane.
fn reach_to(face: Patch, start: vec3f, heading: vec3f) -> f32 {
    let normal = normal_of(face.side);
    let closing = dot(heading, normal);
    return dot(corners_of(face)[0] - start, normal) / select(closing, 1e-12, closing == 0.0);
}
