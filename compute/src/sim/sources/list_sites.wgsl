// From Rust: UNCOUNTED, push_stale_sites.

import package::flight::launch::note_room;
import package::grid::addressing::grid;
import package::grid::dirty::{DIRTY_SOURCES, take_dirty};
import package::sim::sources::source::GROUP_SIZE;

var<storage, read> chunk_visits: array<vec2u>;
var<storage, read_write> counts: array<u32>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x == 0u { note_room(); }
    if thread.x >= grid.chunk_count { return; }
    let visits = chunk_visits[thread.x];
    if visits.x == visits.y { return; }
    if take_dirty(thread.x, DIRTY_SOURCES) || counts[visits.x] == UNCOUNTED {
        for (var visit = visits.x; visit < visits.y; visit++) { counts[visit] = 0u; }
        push_stale_sites(vec4u(visits, thread.x, 0u));
    }
}
