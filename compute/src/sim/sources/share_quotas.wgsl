// A workgroup for each source, whose threads each take a stretch of its visits.
// From Rust: push_active_sites.

import package::grid::dirty::keep_awake;
import package::prefix_sum::rank_and_total;
import package::sim::sources::picks::{Picks, picked_before};
import package::sim::sources::source::{GROUP_SIZE, UNLIMITED, sources};

var<storage, read> source_visits: array<vec4u>;
var<storage, read> counts: array<u32>;
// Each visit's source, and how many cells it is to change.
var<storage, read_write> shares: array<vec2u>;
var<storage, read_write> is_listed: array<atomic<u32>>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let source = sources[group.x];
    let visits = source.visits;
    let stretch = visits.x + (thread + vec2u(0u, 1u)) * (visits.y - visits.x) / GROUP_SIZE;
    var own = 0u;
    for (var at = stretch.x; at < stretch.y; at++) { own += counts[source_visits[at].w]; }
    let sums = rank_and_total(thread, GROUP_SIZE, own);

    let picks = Picks(min(source.quota, sums.y), sums.y, source.salt);
    var rank = sums.x;
    var picked = picked_before(picks, rank);
    for (var at = stretch.x; at < stretch.y; at++) {
        let site = source_visits[at];
        let count = counts[site.w];
        // A slow source is not at rest between its cells.
        if count != 0u && rank == 0u && picks.quota == 0u { keep_awake(site.z); }
        rank += count;
        let share = picked_before(picks, rank) - picked;
        picked += share;
        // One with no quota also takes what an earlier source makes on this tick.
        shares[site.w] = vec2u(group.x, select(share, UNLIMITED, source.quota == UNLIMITED));
        if share != 0u && atomicExchange(&is_listed[site.z], 1u) == 0u { push_active_sites(site); }
    }
}
