// From Rust: GROUP_SIZE.

import package::bits::halves_of;
import package::grid::addressing::grid;
import package::heat::field::{HOTTEST, air_temperature, change_stored, stored_at, stored_of};
import package::heat::warmth::mark_warm;

// A new stored temperature is the old times `kept`, and `added`. Each line of octants has the x of
// its first cell that is covered, and where those end.
struct HeatEdit { kept: i32, added: i32, lines: array<u32> }

var<storage, read> heat_edit: HeatEdit;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let depth = (grid.size.z + 1u) / 2u;
    if thread.x >= depth { return; }
    let ends = vec2i(halves_of(heat_edit.lines[thread.y * depth + thread.x]));
    let first = vec3i(ends.x, 2 * vec2i(thread.yx));
    for (var octant = first; octant.x < ends.y; octant.x += 2) {
        let old = stored_at(octant);
        let present = select(old, stored_of(air_temperature()), old == 0);
        change_stored(octant, old, clamp(present * heat_edit.kept + heat_edit.added, stored_of(-273), HOTTEST));
    }
    if ends.x < ends.y { mark_warm(first, vec3i(ends.y, first.yz + 1)); }
}
