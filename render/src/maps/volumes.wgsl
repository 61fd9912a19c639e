// A volume with a texel for each block of cells, kept as horizontal slices side by side in a 2D
// texture, because wgpu's OpenGL backend can write only the first slice of a 3D one.
// From Rust: FINE_BLOCK, COARSE_BLOCK.

import package::common::scene::{linear_sampler, scene};

fn blocks_in_world(block: f32) -> vec3f { return scene.stored_size / block; }

// Where a slice starts, in an atlas of this many texels.
fn slice_origin(slice: f32, blocks: vec3f, texels: vec2f) -> vec2f {
    let columns = round(texels.x / blocks.x);
    let row = floor((slice + 0.5) / columns);
    return vec2f(slice - row * columns, row) * blocks.xz;
}

fn atlas_texel(at: vec3i, block: f32, texels: vec2u) -> vec2i {
    return vec2i(round(slice_origin(f32(at.y), blocks_in_world(block), vec2f(texels)))) + at.xz;
}

// The volume at a point, filtered along all three axes. Past its edge it stays as it is there.
fn volume_at(atlas: texture_2d<f32>, block: f32, point: vec3f) -> vec4f {
    let blocks = blocks_in_world(block);
    let texels = vec2f(textureDimensions(atlas));
    let at = clamp(point / block, vec3f(0.5), blocks - 0.5);
    let below = floor(at.y - 0.5);
    let above = min(below + 1.0, blocks.y - 1.0);
    return mix(
        textureSampleLevel(atlas, linear_sampler, (slice_origin(below, blocks, texels) + at.xz) / texels, 0.0),
        textureSampleLevel(atlas, linear_sampler, (slice_origin(above, blocks, texels) + at.xz) / texels, 0.0),
        at.y - 0.5 - below,
    );
}

// The `index`th of a chunk's blocks, of which `side` lie along an edge.
fn block_of_chunk(chunk: vec3i, index: u32, side: u32) -> vec3i {
    return chunk * i32(side) + vec3i(vec3u(index % side, index / (side * side), index / side % side));
}
