// A lump is the sum of its moving cells' velocities, and then their number.
// From Rust: LumpBox, RecentBlast, LUMP_SIDE, STREAM_UNIT, STREAM_THREADS.

import package::flight::flyers::{SPEED_UNIT, flyer_count, flyer_in};
import package::fixed::{CELL_A_TICK, ONE};
import package::flow::surface::surface_over;
import package::grid::addressing::grid;
import package::grid::cells::code_at;
import package::grid::row::row_of;
import package::materials::phases::is_mobile;
import package::sim::speeds::{FALL_UNIT, PATCH_SIDE, patches_at};

var<storage, read> lump_box: LumpBox;
var<storage, read_write> lumps: array<atomic<i32>>;
var<storage, read> recent_blasts: array<RecentBlast>;
var<storage, read_write> felt_blasts: array<RecentBlast>;

fn falls_in(line: vec3i) -> vec4i {
    let patches = patches_at(line);
    let own = u32(line.x / PATCH_SIDE) & 3u;
    let count = i32(patches.count[own]);
    return vec4i(0, -count * i32(patches.speed[own]) * STREAM_UNIT / i32(FALL_UNIT), 0, count);
}

// One column stands for all of a lump's along x.
fn flows_in(line: vec3i) -> vec4i {
    let surface = surface_over(min(line.xz + vec2i(LUMP_SIDE / 2, 0), vec2i(grid.size.xz) - 1));
    let velocity = surface.velocity / (CELL_A_TICK / STREAM_UNIT);
    let count = clamp(surface.height / (ONE / LUMP_SIDE) - line.y * LUMP_SIDE, 0, LUMP_SIDE * LUMP_SIDE);
    return vec4i(velocity.x, 0, velocity.y, i32(any(velocity != vec2i(0)))) * count;
}

@compute @workgroup_size(STREAM_THREADS)
fn sum_falls_and_flows(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= lump_box.count { return; }
    let size = lump_box.size;
    let corner = vec3i(lump_box.low + vec3u(thread.x % size.x, thread.x / (size.x * size.z), thread.x / size.x % size.z)) * LUMP_SIDE;
    var sum = vec4i(0);
    for (var z = 0; z < LUMP_SIDE; z++) { sum += falls_in(corner + vec3i(0, 0, z)) + flows_in(corner + vec3i(0, 0, z)); }
    for (var word = 0u; word < 4u; word++) { atomicStore(&lumps[4u * thread.x + word], sum[word]); }
}

@compute @workgroup_size(STREAM_THREADS)
fn add_flyers(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let size = lump_box.size;
    for (var slot = thread.x; slot < flyer_count(); slot += groups.x * STREAM_THREADS) {
        let flyer = flyer_in(slot);
        let cell = flyer.cell;
        let velocity = flyer.velocity;
        let lump = vec3u(cell / LUMP_SIDE) - lump_box.low;
        if any(lump >= size) { continue; }
        let terms = vec4i(velocity / (SPEED_UNIT / STREAM_UNIT), 1);
        let first = 4u * ((lump.y * size.z + lump.z) * size.x + lump.x);
        for (var word = 0u; word < 4u; word++) { atomicAdd(&lumps[first + word], terms[word]); }
    }
}

@compute @workgroup_size(STREAM_THREADS)
fn find_shields(@builtin(local_invocation_index) slot: u32) {
    if slot >= arrayLength(&recent_blasts) { return; }
    var it = recent_blasts[slot];
    let start = it.at;
    let end = lump_box.middle;
    let way = clamp(end - start, vec3i(-1024), vec3i(1024));
    let steps = select(0, 2 * (abs(way.x) + abs(way.y) + abs(way.z)), it.radius != 0u);
    // It starts a little way out, since a blast is often on the face of a solid.
    for (var step = 6; step < steps && it.is_shielded == 0u; step++) {
        let cell = start + (2 * way * step + sign(way) * steps) / (2 * steps);
        it.is_shielded = u32(is_mobile(row_of(code_at(cell))) == 0u);
    }
    felt_blasts[slot] = it;
}
