// The faces on one side of a chunk lie in 32 slices, each of 32 rows of 32 bits:
//
//   side | slices | rows | bits
//   x    | x      | y    | z
//   y    | y      | z    | x
//   z    | z      | y    | x

@group(0) @binding(7) var<storage, read> contents: array<Contents>;

fn across_slices(values: vec3u, side: u32) -> u32 { return dot(values, vec3u(axis_of(side))); }

fn across_rows(values: vec3u, side: u32) -> u32 { return select(values.y, values.z, axis_of(side).y); }

fn across_bits(values: vec3u, side: u32) -> u32 { return select(values.x, values.z, axis_of(side).x); }

// The chunk on that side, or the empty one that stands for the outside.
fn chunk_beyond(chunk: vec3i, side: u32) -> u32 {
    let next = chunk + step_to(side);
    return select(grid.chunk_count, chunk_index(next), is_stored(next * CHUNK_SIDE));
}

fn cells_of(own: Contents, layer: u32) -> vec3u { return select(own.clear, own.opaque, layer == SOLID); }

// If not, its masks are the same every way round, and are never turned.
fn is_mixed(chunk: u32) -> bool { return contents[chunk].opaque.x != 0u && contents[chunk].gaps.x != 0u; }

// The slices that hold some of `cells` and face one with a gap.
fn candidate_slices(cells: vec3u, gaps: vec3u, gaps_beyond: vec3u, side: u32) -> u32 {
    let own = across_slices(gaps, side);
    let beyond = across_slices(gaps_beyond, side);
    let facing = select((own << 1u) | (beyond >> 31u), (own >> 1u) | (beyond << 31u), faces_up_its_axis(side));
    return across_slices(cells, side) & facing;
}
