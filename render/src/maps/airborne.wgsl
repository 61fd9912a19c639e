// From Rust: MOST_LISTED.

import package::common::scene::{UP, scene};
import package::maps::airborne_cell::{AirborneCell, CELLS_A_PUFF, pack_airborne, unpack_airborne};
import package::maps::downsample::dirty_chunks;
import package::maps::kinds::{Sheet, airborne_in, sheet_index};
import package::maps::read::{masks, summaries};
import zandbak_compute::bits::without_lowest_bit;
import zandbak_compute::flight::flyers::{PLACE_UNIT, SPEED_UNIT, flyer_count, flyer_in};
import zandbak_compute::grid::addressing::{CHUNK_SIDE, chunk_at, chunk_index, chunk_of, grid, row_index};
import zandbak_compute::grid::cells::{load_row, row_at};
import zandbak_compute::grid::row::code_in;
import zandbak_compute::materials::phases::falls;
import zandbak_compute::prefix_sum::{SUM_THREADS, rank_and_total, share_of};
import zandbak_compute::sim::speeds::{FALL_UNIT, fall_speed_at};

var<storage, read> sheets: array<Sheet>;
// The first item holds their count, and how many cells each stands for.
var<storage, read_write> airborne: array<vec4u>;
// How many are in the chunks before each.
var<storage, read_write> airborne_before: array<u32>;
var<storage, read_write> airborne_draw: array<vec4u, 2>;

const FLYERS_A_GROUP = 64u;

@compute @workgroup_size(SUM_THREADS)
fn count_airborne(@builtin(local_invocation_index) thread: u32) {
    let chunks = share_of(thread, grid.chunk_count);
    var count = 0u;
    for (var chunk = chunks.x; chunk < chunks.y; chunk++) { count += summaries[chunk].airborne; }
    count = rank_and_total(thread, SUM_THREADS, count).x;
    for (var chunk = chunks.x; chunk < chunks.y; chunk++) {
        airborne_before[chunk] = count;
        count += summaries[chunk].airborne;
    }
    if thread == SUM_THREADS - 1u {
        let stride = count / MOST_LISTED + 1u;
        let listed = (count + stride - 1u) / stride;
        airborne[0] = vec4u(listed, stride, 0u, 0u);
        airborne_draw[0] = vec4u(3u * (listed + listed / CELLS_A_PUFF), 1u, 0u, 0u);
        airborne_draw[1] = vec4u((flyer_count() + FLYERS_A_GROUP - 1u) / FLYERS_A_GROUP, 1u, 1u, 0u);
    }
}

@compute @workgroup_size(CHUNK_SIDE)
fn list_airborne(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) z: u32) {
    let chunk = dirty_chunks.items[group.x];
    let own = sheets[sheet_index(chunk, z)].airborne;
    var rank = airborne_before[chunk];
    for (var other = 0u; other < select(0u, z, own > 0u); other++) { rank += sheets[sheet_index(chunk, other)].airborne; }
    let end = rank + own;
    let stride = airborne[0].y;
    for (var first = chunk_at(chunk) * CHUNK_SIDE + vec3i(0, 0, i32(z)); rank < end; first.y++) {
        let row = load_row(row_index(first));
        let cells = airborne_in(row, masks[row_index(first)]);
        let beside = vec4u(cells << 1u, cells >> 1u, falls(row_at(first + vec3i(0, 0, 1))), falls(row_at(first - vec3i(0, 0, 1))));
        for (var left = cells; left != 0u; left = without_lowest_bit(left)) {
            let x = firstTrailingBit(left);
            let cell = first + vec3i(i32(x), 0, 0);
            let neighbours = dot((beside >> vec4u(x)) & vec4u(1u), vec4u(1u));
            let velocity = -UP * f32(fall_speed_at(cell)) / f32(FALL_UNIT);
            let item = pack_airborne(AirborneCell(cell, code_in(row, x), neighbours, false, vec3f(0.5), velocity));
            if rank % stride == 0u { airborne[1u + rank / stride] = item; }
            rank++;
        }
    }
}

fn is_listed_before(a: vec3i, b: vec3i) -> bool {
    let chunks = vec2u(chunk_index(chunk_of(a)), chunk_index(chunk_of(b)));
    let order = vec3i(1, CHUNK_SIDE, CHUNK_SIDE * CHUNK_SIDE);
    return select(chunks.x < chunks.y, dot(a - b, order) < 0, chunks.x == chunks.y);
}

// Each flyer finds its cell in the list, and gives it its own place and velocity.
@compute @workgroup_size(FLYERS_A_GROUP)
fn aim_airborne(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= flyer_count() { return; }
    let flyer = flyer_in(thread.x);
    // Other threads never change the words that say which cell an item is.
    var range = vec2u(1u, airborne[0].x + 1u);
    while range.x < range.y {
        let middle = (range.x + range.y) / 2u;
        let is_before = is_listed_before(unpack_airborne(vec4u(airborne[middle].xy, 0u, 0u)).cell, flyer.cell);
        range = select(vec2u(range.x, middle), vec2u(middle + 1u, range.y), is_before);
    }
    var own = unpack_airborne(vec4u(airborne[range.x].xy, 0u, 0u));
    own.is_flying = true;
    own.velocity = vec3f(flyer.velocity) / f32(SPEED_UNIT);
    own.place = vec3f(flyer.place) / f32(PLACE_UNIT) - own.velocity * select(scene.lag, 0.0, flyer.is_new);
    if range.x <= airborne[0].x && all(own.cell == flyer.cell) { airborne[range.x] = pack_airborne(own); }
}
