// A workgroup for each chunk in which a source has acted. What it has emitted is launched or, with no
// velocity, leaves at a cell a tick: from rest, a thin source could not keep up its rate.
// From Rust: active_sites.

import package::bits::without_lowest_bit;
import package::flight::launch::{has_room, launch, scatter};
import package::grid::addressing::{CHUNK_SIDE, chunk_at, row_index};
import package::grid::cells::load_row;
import package::grid::row::{row_of, same_class};
import package::materials::phases::falls;
import package::random::{hash, hash_cell};
import package::sim::sources::source::{GROUP_SIZE, SourceParams, covered_in, sources};
import package::sim::speeds::{FALL_UNIT, PATCH_SIDE, Patches, bytes_of, patches_at, store_patches};

var<storage, read> shares: array<vec2u>;

fn launch_row(source: SourceParams, origin: vec3i, mask: u32) {
    let velocity = source.velocity;
    // Or a fountain would fall back down its own pipe.
    let spread = (abs(velocity.x) + abs(velocity.y) + abs(velocity.z)) / 48;
    for (var left = mask; left != 0u; left = without_lowest_bit(left)) {
        let cell = origin + vec3i(i32(firstTrailingBit(left)), 0, 0);
        let random = hash_cell(cell, source.salt);
        if has_room(source.most_launches, hash(random)) { launch(cell, velocity + scatter(random, spread)); }
    }
}

fn propel_patches(source: SourceParams, floor: vec3i) {
    var emitted = 0u;
    for (var origin = vec3i(floor.x, max(floor.y, source.low.y), floor.z); origin.y < min(floor.y + PATCH_SIDE, source.end.y); origin.y++) {
        let row = load_row(row_index(origin));
        let own = covered_in(source, origin) & falls(row) & same_class(row, row_of(source.codes.x));
        launch_row(source, origin, select(0u, own, source.most_launches != 0u));
        emitted |= own;
    }
    if emitted == 0u || source.most_launches != 0u { return; }
    let patches = patches_at(floor);
    let is_fed = bytes_of(emitted) != vec4u(0u);
    // A full count keeps the new cells from being taken for ones that start from rest.
    let count = select(patches.count, vec4u(u32(PATCH_SIDE * PATCH_SIDE)), is_fed);
    store_patches(floor, Patches(count, select(patches.speed, vec4u(FALL_UNIT), is_fed)));
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let site = active_sites.items[group.x];
    let side = u32(CHUNK_SIDE);
    let foot = chunk_at(site.z) * CHUNK_SIDE + vec3i(0, i32(thread / side) * PATCH_SIDE, i32(thread % side));
    for (var visit = site.x; visit < site.y; visit++) {
        let share = shares[visit];
        if share.y == 0u { continue; }
        let source = sources[share.x];
        if foot.z < source.low.z || foot.z >= source.end.z { continue; }
        for (var y = 0; y < CHUNK_SIDE; y += i32(GROUP_SIZE / side) * PATCH_SIDE) { propel_patches(source, foot + vec3i(0, y, 0)); }
    }
}
