// The cells of a chunk that a source could change.
// From Rust: SourceParams, UNLIMITED, GROUP_SIZE.

import package::bits::halves_of;
import package::grid::addressing::{CHUNK_SIDE, chunk_at, grid, row_index};
import package::grid::cells::load_row;
import package::grid::row::ALL;
import package::heat::crust::is_crust_of;
import package::materials::phases::is_liquid;
import package::sim::over::replaceable;

var<storage, read> sources: array<SourceParams>;
var<storage, read> spans: array<u32>;
// For each column, one more than the height at which a source is to put a cell under liquid, and its code.
var<storage, read_write> lifts: array<atomic<u32>>;

fn lift_index(column: vec2i) -> u32 { return u32(column.y) * grid.size.x + u32(column.x); }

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

fn covered_in(source: SourceParams, origin: vec3i) -> u32 {
    let low = source.low;
    let end = source.end;
    let span = halves_of(spans[source.first_span + u32((min(origin.y, end.y - 1) - low.y) * (end.z - low.z) + origin.z - low.z)]);
    return select(0u, cells_before(span.y, origin) & ~cells_before(span.x, origin), origin.y < end.y);
}

// Only a spring displaces anything, its own liquid included.
fn is_spring(source: SourceParams) -> bool { return all(source.displaces == vec3u(0u)); }

// The cells that it could replace, and those of liquid or of a spring's crust that it could push aside: one a column, at its top.
fn kinds_of_candidate(source: SourceParams, origin: vec3i) -> vec2u {
    let row = load_row(row_index(origin));
    let covered = covered_in(source, origin);
    let crust = select(0u, is_crust_of(row, source.codes.x), is_spring(source));
    let submerged = covered & ~covered_in(source, origin + vec3i(0, 1, 0)) & (is_liquid(row) | crust);
    return vec2u(replaceable(row, covered, source.over), replaceable(row, submerged, source.displaces));
}

fn candidates_in(source: SourceParams, origin: vec3i) -> u32 {
    let kinds = kinds_of_candidate(source, origin);
    return kinds.x | kinds.y;
}

fn count_candidates(source: SourceParams, rows: Rows) -> u32 {
    var count = 0u;
    for (var origin = rows.first; origin.y < rows.end_y; origin.y += 2) {
        count += countOneBits(candidates_in(source, origin));
    }
    return count;
}
