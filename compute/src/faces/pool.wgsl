// From Rust: GROUP_SIZE, SIZE_CLASSES, BLOCK_QUADS, push_solid_to_count, push_clear_to_count, push_solid_to_write,
// push_clear_to_write.

import package::bits::highest_bit;
import package::faces::candidates::{candidates_of, cells_of, chunk_beyond, contents};
import package::faces::mesh::{CLEAR, HAS_CELLS, IS_STALE, Mesh, PoolState, SOLID, mesh_index};
import package::faces::sides::axis_of;
import package::grid::addressing::{CHUNK_SIDE, chunk_at, grid};

var<storage, read_write> used: atomic<u32>;
var<storage, read_write> pool: PoolState;
var<storage, read> ages: array<u32>;
// The blocks that each size class needs, and then those of the meshes that have outgrown theirs.
var<storage, read_write> demand: array<atomic<u32>>;
var<storage, read_write> meshes: array<Mesh>;
var<storage, read_write> slices: array<vec2u>;

const OUTGROWN = SIZE_CLASSES;

// With an eighth to spare, so that a mesh can grow where it is.
fn blocks_for(quads: u32) -> u32 { return (quads + quads / 8u + BLOCK_QUADS - 1u) / BLOCK_QUADS; }

fn size_class(quads: u32) -> u32 { return highest_bit(blocks_for(quads)); }

@compute @workgroup_size(GROUP_SIZE)
fn list_meshes(@builtin(global_invocation_id) thread: vec3u) {
    let chunk = thread.x;
    if chunk >= grid.chunk_count || ages[chunk] != 0u { return; }
    let own = contents[chunk];
    let place = chunk_at(chunk);
    var candidates = vec2u(0u);
    for (var side = 0u; side < 6u; side++) {
        let beyond = contents[chunk_beyond(place, side)];
        candidates |= vec2u(candidates_of(own, beyond, SOLID, side).slices, candidates_of(own, beyond, CLEAR, side).slices);
    }
    for (var layer = SOLID; layer <= CLEAR; layer++) {
        let index = mesh_index(layer, chunk);
        let may_have_faces = select(candidates.y, candidates.x, layer == SOLID) != 0u;
        meshes[index].starts = array<u32, 7>();
        meshes[index].flags = select(0u, HAS_CELLS, cells_of(own, layer).x != 0u) | select(0u, IS_STALE, may_have_faces);
    }
    if candidates.x != 0u { push_solid_to_count(chunk); }
    if candidates.y != 0u { push_clear_to_count(chunk); }
}

// Gives each slice its offset and each side its start, and bounds the cells that have faces.
fn total(index: u32) {
    var quads = 0u;
    var heights = 0u;
    for (var side = 0u; side < 6u; side++) {
        var offset = 0u;
        for (var at = 0u; at < 32u; at++) {
            let slice = (index * 6u + side) * 32u + at;
            let found = slices[slice];
            slices[slice].x = found.x | (offset << 16u);
            offset += found.x;
            heights |= select(found.y, min(found.y, 1u) << at, axis_of(side).y);
        }
        quads += offset;
        meshes[index].starts[side + 1u] = quads;
    }
    let chunk = index % grid.chunk_count;
    let cells = cells_of(contents[chunk], index / grid.chunk_count);
    let spread = vec3u(cells.x, heights, cells.z);
    meshes[index].low = chunk_at(chunk) * CHUNK_SIDE + vec3i(firstTrailingBit(spread));
    meshes[index].high = chunk_at(chunk) * CHUNK_SIDE + CHUNK_SIDE - vec3i(countLeadingZeros(spread));
}

@compute @workgroup_size(GROUP_SIZE)
fn total_meshes(@builtin(global_invocation_id) thread: vec3u) {
    let index = thread.x;
    if index >= 2u * grid.chunk_count { return; }
    if (meshes[index].flags & IS_STALE) != 0u { total(index); }
    let quads = meshes[index].starts[6];
    if quads == 0u { return; }
    atomicAdd(&demand[size_class(quads)], blocks_for(quads));
    if quads > meshes[index].room && size_class(quads) < pool.held_classes {
        atomicAdd(&demand[OUTGROWN], blocks_for(quads));
    }
}

@compute @workgroup_size(1)
fn plan_face_pool() {
    // A quarter is left free, so that repacking is rare.
    let most = pool.capacity - pool.capacity / 4u;
    var classes = 0u;
    for (var blocks = 0u; classes < SIZE_CLASSES; classes++) {
        blocks += atomicLoad(&demand[classes]);
        if blocks > most { break; }
    }
    let repacks = classes != pool.held_classes || atomicLoad(&used) + atomicLoad(&demand[OUTGROWN]) > pool.capacity;
    if repacks { atomicStore(&used, 0u); }
    pool.held_classes = classes;
    pool.is_repacking = u32(repacks);
    pool.is_current = 1u;
}

@compute @workgroup_size(GROUP_SIZE)
fn place_meshes(@builtin(global_invocation_id) thread: vec3u) {
    let index = thread.x;
    if index >= 2u * grid.chunk_count { return; }
    let mesh = &meshes[index];
    let repacks = pool.is_repacking != 0u;
    if ((*mesh).flags & IS_STALE) == 0u && !repacks { return; }
    (*mesh).flags &= ~IS_STALE;

    let quads = (*mesh).starts[6];
    let is_too_large = quads != 0u && size_class(quads) >= pool.held_classes;
    if repacks || is_too_large { (*mesh).room = 0u; }
    if quads == 0u || is_too_large { return; }
    if quads > (*mesh).room {
        (*mesh).first = atomicAdd(&used, blocks_for(quads)) * BLOCK_QUADS;
        (*mesh).room = blocks_for(quads) * BLOCK_QUADS;
    }
    if index < grid.chunk_count { push_solid_to_write(index); } else { push_clear_to_write(index - grid.chunk_count); }
}
