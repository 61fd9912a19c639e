// Sixteen blocks along x, as the compact pass hands them to the step. They are one vector, and so one load.

import package::grid::addressing::row_index;

// `corner` is the first cell of the lower, nearer row, and `falling` masks the two upper rows.
fn blocks_at(corner: vec3i, falling: vec2u) -> vec4u {
    return vec4u(u32(corner.x | (corner.z << 16u)), u32(corner.y), falling);
}

fn corner_of(blocks: vec4u) -> vec3i { return vec3i(vec3u(blocks.x & 0xffffu, blocks.y, blocks.x >> 16u)); }

fn falling_in(blocks: vec4u) -> vec2u { return blocks.zw; }

// The four rows from `corner` that blocks are made of: low near, low far, high near and high far.
fn block_rows(corner: vec3i) -> vec4u {
    return vec4u(
        row_index(corner), row_index(corner + vec3i(0, 0, 1)),
        row_index(corner + vec3i(0, 1, 0)), row_index(corner + vec3i(0, 1, 1)),
    );
}

// With a `shift` of 1, the last bit of `before` and all but the last of `own`. With 0, `own`.
fn borrow_masks(before: vec2u, own: vec2u, shift: u32) -> vec2u {
    return (own << vec2u(shift)) | ((before >> vec2u(31u)) & vec2u(shift));
}
