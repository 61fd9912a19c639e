// The layer's own file gives `LAYER`, and `faces_in(sheet, row)` for the `Sheet` that `open` returns.

@group(0) @binding(4) var<storage, read> pool: PoolState;
@group(0) @binding(8) var<storage, read> meshes: array<Mesh>;
// For each slice: its quads, with their offset in the side times 65,536; and its rows with faces.
@group(0) @binding(9) var<storage, read_write> slices: array<vec2u>;
@group(0) @binding(10) var<storage, read_write> quads: array<u32>;

struct Slice { chunk: u32, side: u32, at: u32 }

fn slice_index(slice: Slice) -> u32 { return (mesh_index(LAYER, slice.chunk) * 6u + slice.side) * 32u + slice.at; }

// Where a slice's first row is among a chunk's 1,024 words, and how far apart its rows are.
fn first_word(side: u32, at: u32) -> u32 { return select(at, at << 5u, axis_of(side).y); }

fn row_pitch(side: u32) -> u32 { return select(32u, 1u, axis_of(side).y); }

fn is_at_border(slice: Slice) -> bool { return slice.at == select(0u, 31u, faces_up_its_axis(slice.side)); }

fn candidate_rows(slice: Slice, beyond: u32) -> u32 {
    let own = contents[slice.chunk];
    let cells = cells_of(own, LAYER);
    let gaps_beyond = contents[beyond].gaps;
    let facing = select(own.gaps, gaps_beyond, is_at_border(slice));
    let is_candidate = ((candidate_slices(cells, own.gaps, gaps_beyond, slice.side) >> slice.at) & 1u) != 0u;
    return select(0u, across_rows(cells & facing, slice.side), is_candidate);
}

fn count_quads(slice: Slice) {
    let beyond = chunk_beyond(chunk_at(slice.chunk), slice.side);
    let sheet = open(slice, beyond, true);
    let joins = pool.joins;
    let candidates = candidate_rows(slice, beyond);
    let end = firstLeadingBit(candidates) + 1u;
    var found = vec2u(0u);
    var before = Runs();
    for (var row = firstTrailingBit(candidates); row < end; row++) {
        let now = runs_of(faces_in(sheet, row), joins);
        found.x += countOneBits(now.ends & ~(same_runs(before, now) & joins));
        found.y |= min(now.bits, 1u) << row;
        before = now;
    }
    slices[slice_index(slice)] = found;
}

fn write_quads(slice: Slice) {
    let mesh = &meshes[mesh_index(LAYER, slice.chunk)];
    let side_start = (*mesh).starts[slice.side];
    let beyond = chunk_beyond(chunk_at(slice.chunk), slice.side);
    let sheet = open(slice, beyond, (*mesh).starts[slice.side + 1u] != side_start);
    let joins = pool.joins;
    let found = slices[slice_index(slice)];
    var slot = (*mesh).first + side_start + (found.x >> 16u);

    let in_slice = slice.at << across_slices(QUAD_AXES, slice.side);
    let row_shift = across_rows(QUAD_AXES, slice.side);
    let bit_shift = across_bits(QUAD_AXES, slice.side);
    let end = firstLeadingBit(found.y) + 1u;
    var before = Runs();
    // At the end of each run: how many earlier rows had the same run.
    var repeats = Counters();
    for (var row = firstTrailingBit(found.y); row <= end; row++) {
        var bits = 0u;
        if row < end { bits = faces_in(sheet, row); }
        let now = runs_of(bits, joins);
        let kept = same_runs(before, now) & joins;
        for (var ended = before.ends & ~kept; ended != 0u; ended &= ended - 1u) {
            let last = firstTrailingBit(ended);
            let first = start_of_run(before, last);
            let earlier = counter_at(repeats, last);
            let rows = (row - 1u - earlier) | (earlier << QUAD_SIZE);
            quads[slot] = in_slice | (rows << row_shift) | ((first | ((last - first) << QUAD_SIZE)) << bit_shift);
            slot++;
        }
        repeats = counted_on(repeats, kept);
        before = now;
    }
}
