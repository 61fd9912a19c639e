// The layer's own module gives `faces_in(sheet, row)` for the `Sheet` that `open` returns.
// From Rust: solid_to_count, solid_to_write, clear_to_count, clear_to_write.

import package::bits::highest_bit;
import package::faces::candidates::{across_bits, across_rows, across_slices, candidates_of, chunk_beyond, contents};
import package::faces::mesh::{Mesh, PoolState, QUAD_AXES, QUAD_SIZE, mesh_index};
import package::faces::runs::{Runs, Walk, counter_at, new_runs, runs_of, walked_on};
import package::faces::slice::{Slice, is_at_border};
import package::grid::addressing::chunk_at;
import package::grid::row::ALL;
@if(clear) import package::faces::clear::{LAYER, faces_in, open};
@if(!clear) import package::faces::solid::{LAYER, faces_in, open};

var<storage, read> pool: PoolState;
var<storage, read> meshes: array<Mesh>;
// For each slice: its quads, with their offset in the side times 65,536; and its rows with faces.
var<storage, read_write> slices: array<vec2u>;
var<storage, read_write> quads: array<u32>;

fn slice_index(slice: Slice) -> u32 { return (mesh_index(LAYER, slice.chunk) * 6u + slice.side) * 32u + slice.at; }

fn candidate_rows(slice: Slice, beyond: u32) -> u32 {
    let candidates = candidates_of(contents[slice.chunk], contents[beyond], LAYER, slice.side);
    let rows = select(candidates.inner_rows, candidates.border_rows, is_at_border(slice));
    return rows * ((candidates.slices >> slice.at) & 1u);
}

fn count_quads(slice: Slice) {
    let beyond = chunk_beyond(chunk_at(slice.chunk), slice.side);
    let sheet = open(slice, beyond);
    let joins = pool.joins;
    let candidates = candidate_rows(slice, beyond);
    let end = highest_bit(candidates) + 1u;
    var found = vec2u(0u);
    var before = Runs();
    for (var row = firstTrailingBit(candidates) & ~1u; row < end; row += 2u) {
        let even = runs_of(faces_in(sheet, row), joins);
        let odd = runs_of(faces_in(sheet, row + 1u), joins);
        found.x += new_runs(before, even, joins) + new_runs(even, odd, joins);
        found.y |= (min(even.bits, 1u) | (min(odd.bits, 1u) << 1u)) << row;
        before = odd;
    }
    slices[slice_index(slice)] = found;
}

// Writes the first of the runs that have ended. With none, it writes to a slot that a later one fills.
fn write_quad(slice: Slice, walk: ptr<function, Walk>, slot: ptr<function, u32>) {
    let ended = (*walk).ended;
    let last = firstTrailingBit(ended) & 31u;
    let first = highest_bit((*walk).ended_starts & (ALL >> (31u - last)));
    let earlier = counter_at((*walk).repeats, last);
    let rows = ((*walk).next_row - 2u - earlier) | (earlier << QUAD_SIZE);
    let bits = first | ((last - first) << QUAD_SIZE);
    let quad = (slice.at << across_slices(QUAD_AXES, slice.side))
        | (rows << across_rows(QUAD_AXES, slice.side))
        | (bits << across_bits(QUAD_AXES, slice.side));
    // Without the `select`, lavapipe would do all of that arithmetic lane by lane, inside the store.
    quads[*slot] = select(0u, quad, ended != 0u);
    *slot += min(ended, 1u);
    (*walk).ended = ended & (ended - 1u);
}

fn write_quads(slice: Slice) {
    let mesh = &meshes[mesh_index(LAYER, slice.chunk)];
    let sheet = open(slice, chunk_beyond(chunk_at(slice.chunk), slice.side));
    let joins = pool.joins;
    let found = slices[slice_index(slice)];
    var slot = (*mesh).first + (*mesh).starts[slice.side] + (found.x >> 16u);
    let end = slot + (found.x & 0xffffu);
    let last_row = highest_bit(found.y);
    var walk = Walk();
    walk.next_row = firstTrailingBit(found.y);
    // One loop, with the same loads and stores on every turn, keeps neighbouring threads in step.
    // It also ends with the rows, in case the cells have changed since they were counted.
    while slot < end && walk.next_row <= last_row + 2u {
        let bits = select(0u, faces_in(sheet, min(walk.next_row, last_row)), walk.next_row <= last_row);
        if walk.ended == 0u { walk = walked_on(walk, runs_of(bits, joins), joins); }
        write_quad(slice, &walk, &slot);
        if slot < end { write_quad(slice, &walk, &slot); }
        if slot < end { write_quad(slice, &walk, &slot); }
    }
}

@if(!clear) @compute @workgroup_size(32, 6)
fn count_solid_faces(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    count_quads(Slice(solid_to_count.items[group.x], thread.y, thread.x));
}

@if(!clear) @compute @workgroup_size(32, 6)
fn write_solid_faces(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    write_quads(Slice(solid_to_write.items[group.x], thread.y, thread.x));
}

@if(clear) @compute @workgroup_size(32)
fn count_clear_faces(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    count_quads(Slice(clear_to_count.items[group.x], group.y, thread));
}

@if(clear) @compute @workgroup_size(32)
fn write_clear_faces(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    write_quads(Slice(clear_to_write.items[group.x], group.y, thread));
}
