// Sorted by row, and ended by at least one whose origin is negative.
@group(0) @binding(auto) var<storage, read> patches: array<Patch>;

// The covered cells whose present code the patch may replace.
fn replaceable(row: Row, at: u32) -> u32 {
    var mask = 0u;
    for (var left = patches[at].covered; left != 0u; left &= left - 1u) {
        let x = firstTrailingBit(left);
        let code = code_in(row, x);
        mask |= ((patches[at].over[code / 32u] >> (code % 32u)) & 1u) << x;
    }
    return mask;
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let origin = patches[thread.x].origin;
    let follows_another = thread.x > 0u && all(patches[max(thread.x, 1u) - 1u].origin == origin);
    if origin.x < 0 || follows_another { return; }

    let before = load_row(row_index(origin));
    var row = before;
    var passed_over = 0u;
    for (var at = thread.x; all(patches[at].origin == origin); at++) {
        let mask = replaceable(row, at);
        row = mix_rows(row, patches[at].codes, mask & patches[at].chosen);
        passed_over |= mask & ~patches[at].chosen;
    }
    store_row(row_index(origin), row);
    touch_rows(origin, origin, differs(before, row));
    // A slow source is not at rest just because it was unlucky.
    if passed_over != 0u { keep_awake(chunk_index(chunk_of(origin))); }
}
