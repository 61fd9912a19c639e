// Empties the buckets. Those that share a cell queue there, in an order that depends on no thread's. So any
// number can go to one outlet at once, each on top of the last.
// From Rust: Bucket, LIST_GROUP_SIZE, work, has_item, slot_of, item_of.

import package::grid::addressing::{UP, cell_numbered};
import package::grid::cells::swap_cells;
import package::grid::dirty::mark_dirty;
import package::solids::bodies::solid_bodies;
import package::solids::claims::{queue_slot, solid_claims};

fn precedes(first: Bucket, second: Bucket) -> bool {
    return select(first.ends.x < second.ends.x, first.id < second.id, first.ends.x == second.ends.x);
}

// How many cells are in the buckets ahead of this one, at one of its ends.
fn queued_before(bucket: Bucket, end: u32) -> i32 {
    var count = 0;
    for (var link = atomicLoad(&solid_claims.queues[queue_slot(end)]); link != 0u;) {
        let other = work.items[(link - 1u) / 2u];
        if any(other.ends == vec2u(end)) && precedes(other, bucket) { count += other.count; }
        link = select(other.links.y, other.links.x, link % 2u == 1u);
    }
    return count;
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) || slot_of(thread) >= arrayLength(&work.items) { return; }
    let bucket = item_of(thread);
    let height = queued_before(bucket, bucket.ends.y);
    let count = min(bucket.count, bucket.room - height);
    // A body that has moved into a hole in another has the same liquid on it.
    if count <= 0 || queued_before(bucket, bucket.ends.x) != 0 { return; }
    let donor = cell_numbered(bucket.ends.x);
    let receiver = cell_numbered(bucket.ends.y) + UP * height;
    for (var moved = 0; moved < count; moved++) { swap_cells(donor - UP * moved, receiver + UP * moved); }
    mark_dirty(donor - UP * (count - 1), donor);
    mark_dirty(receiver, receiver + UP * (count - 1));
    atomicAdd(&solid_bodies.items[bucket.id].found.bailed, u32(count));
}
