// The cells of a chunk that a source could change.
// From Rust: SourceParams, UNLIMITED, GROUP_SIZE.

import package::bits::halves_of;
import package::grid::addressing::{CHUNK_SIDE, chunk_at, row_index};
import package::grid::cells::load_row;
import package::grid::row::ALL;
import package::sim::over::replaceable;

var<storage, read> sources: array<SourceParams>;
var<storage, read> spans: array<u32>;

// The rows of a chunk that are one thread's own, within a source's box: every other one from `first`.
struct Rows { first: vec3i, end_y: i32 }

fn rows_of(source: SourceParams, chunk: u32, thread: u32) -> Rows {
    let corner = chunk_at(chunk) * CHUNK_SIDE;
    let z = corner.z + i32(thread % u32(CHUNK_SIDE));
    let lowest = max(corner.y, source.low.y);
    let y = lowest + ((lowest ^ i32(thread / u32(CHUNK_SIDE))) & 1);
    let is_within = z >= source.low.z && z < source.end.z;
    return Rows(vec3i(corner.x, y, z), select(0, min(corner.y + CHUNK_SIDE, source.end.y), is_within));
}

// The cells of a row that are before `x` of the world.
fn cells_before(x: u32, origin: vec3i) -> u32 {
    let count = u32(clamp(i32(x) - origin.x, 0, CHUNK_SIDE));
    return select((1u << (count & 31u)) - 1u, ALL, count == u32(CHUNK_SIDE));
}

fn candidates_in(source: SourceParams, origin: vec3i) -> u32 {
    let low = source.low;
    let end = source.end;
    let span = halves_of(spans[source.first_span + u32((origin.y - low.y) * (end.z - low.z) + origin.z - low.z)]);
    let covered = cells_before(span.y, origin) & ~cells_before(span.x, origin);
    return replaceable(load_row(row_index(origin)), covered, source.over);
}

fn count_candidates(source: SourceParams, rows: Rows) -> u32 {
    var count = 0u;
    for (var origin = rows.first; origin.y < rows.end_y; origin.y += 2) {
        count += countOneBits(candidates_in(source, origin));
    }
    return count;
}
