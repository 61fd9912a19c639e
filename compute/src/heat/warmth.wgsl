// Which chunks are warm: hold, or lend their blocks, an octant that is not at rest.

import package::grid::addressing::{chunk_index, chunk_of, grid};
import package::grid::dirty::keep_awake;

var<storage, read_write> warmth: array<atomic<u32>>;

// One for each way in which the blocks are cut.
const STEPS_DUE = 2u;

// It is saved, so it cannot go by the layout.
fn warmth_index(chunk: vec3i) -> u32 { return (u32(chunk.y) * grid.chunks.z + u32(chunk.z)) * grid.chunks.x + u32(chunk.x); }

// The octants of the cells from `low` to `high` are not at rest. Shifted blocks reach two cells back.
fn mark_warm(low: vec3i, high: vec3i) {
    let first = max(chunk_of(low), vec3i(0));
    let last = min(chunk_of(high + 2), vec3i(grid.chunks) - 1);
    var chunk = first;
    while chunk.y <= last.y {
        if atomicLoad(&warmth[warmth_index(chunk)]) != STEPS_DUE {
            atomicStore(&warmth[warmth_index(chunk)], STEPS_DUE);
            keep_awake(chunk_index(chunk));
        }
        chunk.x += 1;
        if chunk.x > last.x { chunk = vec3i(first.x, chunk.y, chunk.z + 1); }
        if chunk.z > last.z { chunk = vec3i(first.x, chunk.y + 1, first.z); }
    }
}
