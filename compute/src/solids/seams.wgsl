// A seam is a face at which two solids touch and are not joined, because one of them moved there.
// A survey keeps them in a hash table by row, along with marks that say which body a cell was part of.
// From Rust: SEAM_BUCKETS.

import package::grid::addressing::is_inside;
import package::random::hash;
import package::solids::matter::next_origin;
import package::solids::runs::row_number;

// `key` is a row's number, over the axis on whose low side the cells have a seam, or MARK.
struct Seam { key: u32, cells: u32 }
// `next` is the next link of its bucket, and `body` is a mark's.
struct Link { seam: Seam, next: u32, body: u32 }

// Seams are links from 1, and marks follow the room for those.
struct SeamTable { room: u32, counts: array<atomic<u32>, 2>, heads: array<atomic<u32>, SEAM_BUCKETS>, links: array<Link> }

var<storage, read_write> seam_table: SeamTable;
// The seams between surveys. The first record is none: its `key` counts the records, with itself.
var<storage, read_write> solid_seams: array<Seam>;

const MARK = 3u;

// With too many of a kind, which ones found room would depend on the order of threads. So none count.
fn count_of_links(kind: u32) -> u32 {
    let count = atomicLoad(&seam_table.counts[kind]);
    return select(count, 0u, count >= seam_table.room);
}

fn add_link(seam: Seam, body: u32) {
    if seam.cells == 0u { return; }
    let kind = u32(seam.key % 4u == MARK);
    let rank = atomicAdd(&seam_table.counts[kind], 1u) + 1u;
    if rank >= seam_table.room { return; }
    let link = kind * seam_table.room + rank;
    let next = atomicExchange(&seam_table.heads[hash(seam.key / 4u) % SEAM_BUCKETS], link);
    seam_table.links[link] = Link(seam, next, body);
}

// A row's seams on the low side along each axis, and the last body that marked any of `cells`.
fn look_up_seams(origin: vec3i, cells: u32) -> vec4u {
    if !is_inside(origin) { return vec4u(0u); }
    let row = row_number(origin);
    var found = vec4u(0u);
    for (var at = atomicLoad(&seam_table.heads[hash(row) % SEAM_BUCKETS]); at != 0u;) {
        let link = seam_table.links[at];
        let axis = link.seam.key % 4u;
        if link.seam.key / 4u == row && count_of_links(u32(axis == MARK)) != 0u {
            found |= select(vec4u(0u), vec4u(vec3u(link.seam.cells), 0u), vec4u(axis) == vec4u(0u, 1u, 2u, 3u));
            if axis == MARK && (link.seam.cells & cells) != 0u { found.w = max(found.w, link.body); }
        }
        at = link.next;
    }
    return found;
}

// The cells of a row that have a seam on one side.
fn seams_on(origin: vec3i, side: u32) -> u32 {
    let seams = look_up_seams(select(origin, next_origin(origin, side), side >= 3u), 0u);
    if side == 3u { return (look_up_seams(origin, 0u).x >> 1u) | (seams.x << 31u); }
    return select(select(seams.x, seams.y, side % 3u == 1u), seams.z, side % 3u == 2u);
}

// Copies the seams to where they last, and are saved. Each thread of a workgroup calls it.
fn store_seams(thread: u32, threads: u32) {
    let count = count_of_links(0u);
    for (var at = thread + 1u; at <= count; at += threads) { solid_seams[at] = seam_table.links[at].seam; }
    if thread == 0u { solid_seams[0].key = count + min(count, 1u); }
}
