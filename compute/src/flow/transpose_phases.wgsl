// From Rust: stale_chunks.

import package::bits::flag;
import package::faces::square::{Square, pushed, transposed};
import package::flight::flyers::aloft_in;
import package::flow::liquids::{is_one_liquid, is_other_gas, liquids_in};
import package::flow::phase_masks::{PhaseChunk, Summary};
import package::flow::subtiles::subtiles_along;
import package::grid::addressing::{CHUNK_SIDE, NEXT_LAYER, chunk_index, row_index};
import package::grid::cells::load_row;
import package::grid::row::ALL;
import package::materials::phases::{falls, is_fluid, is_gas, is_liquid, is_mobile};
import package::random::hash;
import package::sim::row_flags::POOL;
import package::sim::stored_flags::row_flags;

var<storage, read_write> phase_chunks: array<PhaseChunk>;

var<workgroup> all_liquids: atomic<u32>;
var<workgroup> all_pooled: atomic<u32>;
var<workgroup> all_pools: atomic<u32>;
var<workgroup> all_gases: atomic<u32>;
var<workgroup> all_matter: atomic<u32>;
var<workgroup> all_loose: atomic<u32>;
var<workgroup> all_mixture: atomic<u32>;
var<workgroup> all_corners: atomic<u32>;

// The gas and the solids of a row, and all ones if it is there.
struct Below { gas: u32, solid: u32, is_known: u32 }

// The row's firm cells and its dense ones. It then becomes `below`.
fn read_row(index: u32, place: u32, summary: ptr<function, Summary>, below: ptr<function, Below>) -> vec2u {
    let row = load_row(index);
    let liquids = liquids_in(row);
    var aloft = falls(row);
    if aloft != 0u { aloft &= aloft_in(index); }
    let has_landed = row_flags[index].holds & POOL;
    (*summary).liquids |= liquids.x;
    (*summary).pooled |= flag(has_landed, liquids.x);
    (*summary).pools |= flag(has_landed, is_liquid(row));
    (*summary).other_gases |= is_other_gas(row) | aloft;
    (*summary).loose += countOneBits(falls(row) & (*below).gas);
    (*summary).mixture += hash(liquids.y) * (2u * place + 1u);
    (*summary).matter += countOneBits(~is_gas(row));
    let solid = ~is_mobile(row);
    (*summary).corners += countOneBits((solid ^ (*below).solid) & (solid ^ (solid << 1u)) & (*below).is_known & ~1u);
    *below = Below(is_gas(row), solid, ALL);
    return vec2u(~is_fluid(row), is_liquid(row) | solid) & vec2u(~aloft);
}

// A thread takes half the height of one z.
@compute @workgroup_size(CHUNK_SIDE, 2)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let is_leader = all(thread == vec3u(0u));
    if is_leader {
        atomicStore(&all_liquids, 0u);
        atomicStore(&all_pooled, 0u);
        atomicStore(&all_pools, 0u);
        atomicStore(&all_gases, 0u);
        atomicStore(&all_matter, 0u);
        atomicStore(&all_loose, 0u);
        atomicStore(&all_mixture, 0u);
        atomicStore(&all_corners, 0u);
    }
    workgroupBarrier();

    let chunk = stale_chunks.items[group.x];
    let first = row_index(chunk * CHUNK_SIDE + vec3i(0, 16 * i32(thread.y), i32(thread.x)));
    var summary = Summary();
    var below = Below();
    var rows = Square();
    var y = 0u;
    loop {
        let place = thread.x * 32u + thread.y * 16u + y;
        let a = read_row(first + y * NEXT_LAYER, place, &summary, &below);
        let b = read_row(first + (y + 1u) * NEXT_LAYER, place + 1u, &summary, &below);
        let c = read_row(first + (y + 2u) * NEXT_LAYER, place + 2u, &summary, &below);
        let d = read_row(first + (y + 3u) * NEXT_LAYER, place + 3u, &summary, &below);
        rows = pushed(pushed(rows, vec4u(a.x, b.x, c.x, d.x)), vec4u(a.y, b.y, c.y, d.y));
        y += 4u;
        continuing { break if y == 16u; }
    }

    let at = chunk_index(chunk);
    var columns = transposed(Square(rows[0], rows[2], rows[4], rows[6], rows[1], rows[3], rows[5], rows[7]));
    var x = thread.x * 32u;
    loop {
        phase_chunks[at].columns[x][thread.y] = columns[0].x;
        phase_chunks[at].columns[x + 1u][thread.y] = columns[0].y;
        phase_chunks[at].columns[x + 2u][thread.y] = columns[0].z;
        phase_chunks[at].columns[x + 3u][thread.y] = columns[0].w;
        columns = pushed(columns, vec4u(0u));
        x += 4u;
        continuing { break if x % 32u == 0u; }
    }

    atomicOr(&all_liquids, summary.liquids);
    atomicOr(&all_pooled, summary.pooled);
    atomicOr(&all_pools, subtiles_along(summary.pools, i32(thread.x)));
    atomicOr(&all_gases, subtiles_along(summary.other_gases, i32(thread.x)));
    atomicAdd(&all_matter, summary.matter);
    atomicAdd(&all_loose, summary.loose);
    atomicAdd(&all_mixture, summary.mixture);
    atomicAdd(&all_corners, summary.corners);
    workgroupBarrier();
    if is_leader {
        let liquids = atomicLoad(&all_liquids);
        phase_chunks[at].summary = Summary(
            liquids, atomicLoad(&all_pooled), atomicLoad(&all_pools), atomicLoad(&all_gases), atomicLoad(&all_loose),
            select(atomicLoad(&all_mixture), 0u, is_one_liquid(liquids)), atomicLoad(&all_matter), atomicLoad(&all_corners),
        );
    }
}
