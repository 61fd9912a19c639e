// From Rust: large_bodies.

import package::flow::bodies::{bodies, nodes};
import package::prefix_sum::{SUM_THREADS, rank_and_total, share_of};

@compute @workgroup_size(SUM_THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let body = large_bodies.items[group.x];
    let surplus = u32(abs(atomicLoad(&bodies[body].surplus)));
    let own = atomicLoad(&bodies[body].first_bin) + share_of(thread, atomicLoad(&bodies[body].bins));
    var weight = 0u;
    for (var bin = own.x; bin < own.y; bin++) { weight += atomicLoad(&nodes[bin].weight); }

    var before = rank_and_total(thread, SUM_THREADS, weight).x;
    if before >= surplus || before + weight < surplus { return; }
    var cut = own.x;
    for (; before + atomicLoad(&nodes[cut].weight) < surplus; cut++) { before += atomicLoad(&nodes[cut].weight); }
    atomicStore(&bodies[body].cut, cut);
    atomicStore(&bodies[body].left, surplus - before);
}
