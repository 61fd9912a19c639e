// From Rust: large_bodies.

import package::flow::bodies::{bins_of, pack_auction, unpack_body};
import package::flow::records::StoredRecord;
import package::union_find::nodes;
import package::prefix_sum::{SUM_THREADS, rank_and_total, share_of};

var<storage, read_write> bodies: array<StoredRecord>;

@compute @workgroup_size(SUM_THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let root = large_bodies.items[group.x];
    var body = unpack_body(bodies[root]);
    let surplus = u32(abs(body.surplus));
    let own = body.first_bin + share_of(thread, bins_of(body));
    var weight = 0u;
    for (var bin = own.x; bin < own.y; bin++) { weight += atomicLoad(&nodes[bin].weight); }

    storageBarrier();
    var before = rank_and_total(thread, SUM_THREADS, weight).x;
    if before >= surplus || before + weight < surplus { return; }
    var cut = own.x;
    for (; before + atomicLoad(&nodes[cut].weight) < surplus; cut++) { before += atomicLoad(&nodes[cut].weight); }
    body.cut = cut;
    body.left = surplus - before;
    bodies[root][0] = pack_auction(body);
}
