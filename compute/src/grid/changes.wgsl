// A word for each chunk, with a bit for each watcher that has yet to catch up with it.

@group(0) @binding(auto) var<storage, read_write> changes: array<atomic<u32>>;

// Tells every watcher that cells from `low` to `high`, inclusive, have changed. A chunk that only
// borders them hears of it too, since its blocks and faces depend on them.
fn touch(low: vec3i, high: vec3i) {
    let first = max(chunk_of(low - 1), vec3i(0));
    let last = min(chunk_of(high + 1), vec3i(grid.chunks) - 1);
    var chunk = first;
    while chunk.y <= last.y {
        atomicStore(&changes[chunk_index(chunk)], ALL);
        chunk.x += 1;
        if chunk.x > last.x { chunk = vec3i(first.x, chunk.y, chunk.z + 1); }
        if chunk.z > last.z { chunk = vec3i(first.x, chunk.y + 1, first.z); }
    }
}

// The same for the masked cells of the rows from `low` to `high`, whose bit 0 is at `low.x`.
fn touch_rows(low: vec3i, high: vec3i, mask: u32) {
    if mask != 0u {
        touch(
            vec3i(low.x + i32(firstTrailingBit(mask)), low.yz),
            vec3i(low.x + i32(firstLeadingBit(mask)), high.yz),
        );
    }
}

// Something in this chunk could have changed, and only chance stopped it.
fn keep_awake(chunk: u32) { atomicOr(&changes[chunk], WATCH_STEP); }

// Whether any of `watcher`'s bits was set for this chunk. They are cleared.
fn catch_up(chunk: u32, watcher: u32) -> bool {
    let due = (atomicLoad(&changes[chunk]) & watcher) != 0u;
    if due { atomicAnd(&changes[chunk], ~watcher); }
    return due;
}
