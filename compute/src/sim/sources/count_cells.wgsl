// From Rust: stale_sites.

import package::sim::sources::source::{GROUP_SIZE, count_candidates, rows_of, sources};

var<storage, read> visitors: array<u32>;
var<storage, read_write> counts: array<atomic<u32>>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let site = stale_sites.items[group.x];
    for (var visit = site.x; visit < site.y; visit++) {
        let source = sources[visitors[visit]];
        let count = count_candidates(source, rows_of(source, site.z, thread));
        if count != 0u { atomicAdd(&counts[visit], count); }
    }
}
