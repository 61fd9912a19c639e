@group(0) @binding(8) var<storage, read> next_to_fall: array<i32>;
@group(0) @binding(9) var<storage, read_write> fell: array<u32>;

// A walk up 32 columns at once. The gas under a stack is handed up through it, like a bubble.
struct Walk {
    // The row just passed, which the next may still fall into, and the cells that fell out of it.
    below: Row,
    below_at: u32,
    fell: u32,
    // In this chunk: the columns and layers in which cells fell, and the columns that hold a pool.
    columns: u32,
    layers: u32,
    pools: u32,
}

fn climb(walk: ptr<function, Walk>, row: Row, at: u32) {
    let drops = falls(row) & is_gas((*walk).below);
    if (drops | (*walk).fell) != 0u { store_row((*walk).below_at, mix_rows((*walk).below, row, drops)); }
    let pool = is_liquid(row) & ~drops;
    fell[at] = drops;
    *walk = Walk(
        mix_rows(row, (*walk).below, drops), at, drops,
        (*walk).columns | drops, (*walk).layers | (u32(drops != 0u) << (at / 32u % 32u)), (*walk).pools | pool,
    );
}

// Returns whether a bubble reached the top, and so may go on into the chunk above.
fn fall_in_chunk(origin: vec3i) -> bool {
    let under = origin - vec3i(0, 1, 0);
    var walk = Walk(row_at(under), row_index(under), 0u, 0u, 0u, 0u);
    let first = row_index(origin);
    // The loads come first so that a GPU waits for four at once.
    for (var at = first; at < first + 1024u; at += 128u) {
        let rows = array(load_row(at), load_row(at + 32u), load_row(at + 64u), load_row(at + 96u));
        climb(&walk, rows[0], at);
        climb(&walk, rows[1], at + 32u);
        climb(&walk, rows[2], at + 64u);
        climb(&walk, rows[3], at + 96u);
    }
    if walk.fell != 0u { store_row(walk.below_at, walk.below); }

    let lowest = under + vec3i(0, i32(firstTrailingBit(walk.layers)), 0);
    touch_rows(lowest, origin + vec3i(0, i32(firstLeadingBit(walk.layers)), 0), walk.columns);
    if walk.pools != 0u {
        // Liquid becomes a pool a tick after it lands, when nothing else may touch its chunk.
        let chunk = chunk_index(chunk_of(origin));
        atomicOr(&liquid_flags[chunk], HAS_POOL);
        atomicOr(&changes[chunk], WATCH_SPILL_X | WATCH_SPILL_Z);
    }
    return walk.fell != 0u;
}

@compute @workgroup_size(32)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) z: u32) {
    let column = awake_columns.items[group.x];
    let top = i32(grid.chunks.y);
    var chunk = vec3i(column.x, 0, column.y);
    chunk.y = next_to_fall[chunk_index(chunk)];
    while chunk.y < top {
        let goes_on = fall_in_chunk(chunk * CHUNK_SIDE + vec3i(0, 0, i32(z)));
        chunk.y += 1;
        if !goes_on && chunk.y < top { chunk.y = next_to_fall[chunk_index(chunk)]; }
    }
}
