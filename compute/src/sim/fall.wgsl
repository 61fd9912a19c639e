@group(0) @binding(10) var<storage, read_write> tallies: array<array<vec2u, 32>>;
@group(0) @binding(8) var<storage, read> next_to_fall: array<i32>;
@group(0) @binding(9) var<storage, read_write> notes: array<Note>;

// A walk up 32 columns at once. The gas under a stack is handed up through it, like a bubble.
struct Walk {
    // The row just passed, which the next may still fall into, and the cells that fell out of it.
    below: Row,
    below_at: u32,
    dropped: u32,
    // In this chunk: the columns and layers in which cells fell, and a tally of them.
    columns: u32,
    layers: u32,
    tally: vec2u,
}

// Lets `filled` cells of `above` into the row below, which is then final.
fn leave_row(walk: Walk, above: Row, filled: u32) {
    let row = mix_rows(walk.below, above, filled);
    if (filled | walk.dropped) != 0u { store_row(walk.below_at, row); }
    notes[walk.below_at] = note_on(row, filled);
}

fn climb(walk: Walk, row: Row, first: u32, y: u32) -> Walk {
    let drops = falls(row) & is_gas(walk.below);
    leave_row(walk, row, drops);
    return Walk(
        mix_rows(row, walk.below, drops), first + y * NEXT_LAYER, drops,
        walk.columns | drops, walk.layers | flag(drops, 1u << y),
        walk.tally + countOneBits(vec2u(drops, is_liquid(row) & ~drops)),
    );
}

// Returns whether a bubble reached the top, and so may go on into the chunk above.
fn fall_in_chunk(origin: vec3i) -> bool {
    let first = row_index(origin);
    let under = origin - vec3i(0, 1, 0);
    // On the floor, the first row's note is written twice: once for the outside, and then for itself.
    let under_at = select(row_index(under), first, origin.y == 0);
    var walk = Walk(row_at(under), under_at, 0u, 0u, 0u, vec2u(0u));
    var y = 0u;
    loop {
        // The loads come first so that a GPU waits for four at once.
        let at = first + y * NEXT_LAYER;
        let rows = array(load_row(at), load_row(at + NEXT_LAYER), load_row(at + 2u * NEXT_LAYER), load_row(at + 3u * NEXT_LAYER));
        walk = climb(walk, rows[0], first, y);
        walk = climb(walk, rows[1], first, y + 1u);
        walk = climb(walk, rows[2], first, y + 2u);
        walk = climb(walk, rows[3], first, y + 3u);
        y += 4u;
        continuing { break if y == u32(CHUNK_SIDE); }
    }
    leave_row(walk, walk.below, 0u);

    let lowest = under + vec3i(0, i32(firstTrailingBit(walk.layers)), 0);
    touch_rows(lowest, origin + vec3i(0, i32(firstLeadingBit(walk.layers)), 0), walk.columns);
    tallies[chunk_index(chunk_of(origin))][origin.z & 31] = walk.tally;
    return walk.dropped != 0u;
}

@compute @workgroup_size(32)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) z: u32) {
    let column = awake_columns.items[group.x];
    let top = i32(grid.chunks.y);
    var chunk = vec3i(column.x, 0, column.y);
    chunk.y = next_to_fall[chunk_index(chunk)];
    loop {
        let goes_on = fall_in_chunk(chunk * CHUNK_SIDE + vec3i(0, 0, i32(z)));
        chunk.y += 1;
        if !goes_on && chunk.y < top { chunk.y = next_to_fall[chunk_index(chunk)]; }
        continuing { break if chunk.y == top; }
    }
}
