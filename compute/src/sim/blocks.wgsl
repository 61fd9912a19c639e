// Sixteen blocks along x, as the compact pass hands them to the step. They are one vector, and so one load.

// `corner` is the first cell of the lower, nearer row, and `falling` masks the two upper rows.
fn blocks_at(corner: vec3i, falling: vec2u) -> vec4u {
    return vec4u(u32(corner.x | (corner.z << 16u)), u32(corner.y), falling);
}

fn corner_of(blocks: vec4u) -> vec3i { return vec3i(vec3u(blocks.x & 0xffffu, blocks.y, blocks.x >> 16u)); }

fn falling_in(blocks: vec4u) -> vec2u { return blocks.zw; }

// With a `shift` of 1, the last cell of `before` and all but the last of `row`. With 0, `row`.
fn borrow_planes(before: vec4u, row: vec4u, shift: u32) -> vec4u {
    return (row << vec4u(shift)) | ((before >> vec4u(31u)) & vec4u(shift));
}
