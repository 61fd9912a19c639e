@group(0) @binding(24) var<storage, read> masks: array<RowMasks>;
@group(0) @binding(25) var ground: texture_storage_2d<rgba16float, write>;
@group(0) @binding(31) var ground_marks: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(32) var<storage, read> steps: array<f32>;
@group(0) @binding(33) var<storage, read> rougher: array<f32>;
@group(0) @binding(34) var<storage, read_write> smoother: array<f32>;
@group(0) @binding(35) var<uniform> stride: i32;

// How far the smooth surface may stray from the top of a column's cells.
const SLACK = 0.9;

fn place_index(place: vec2i) -> u32 {
    let inside = vec2u(clamp(place, vec2i(0), vec2i(grid.size.xz) - 1));
    return inside.y * grid.size.x + inside.x;
}

// The place that a thread owns: a workgroup takes one row of a column of chunks.
fn own_place(group: vec3u, thread: u32) -> vec2i {
    return stale_columns.items[group.x] * CHUNK_SIDE + vec2i(vec2u(thread, group.y));
}

fn is_on_map(place: vec2i) -> bool { return all(vec2u(place) < grid.size.xz); }

// Climbs from the floor to the first gap, so that nothing in the air counts as ground.
@compute @workgroup_size(32)
fn find_ground(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let place = own_place(group, thread);
    var height = 0;
    while height < i32(grid.size.y) && (masks[row_index(vec3i(place.x, height, place.y))].massive >> thread & 1u) != 0u {
        height++;
    }
    if is_on_map(place) { smoother[place_index(place)] = f32(height); }
}

// How far the middle of two opposite neighbours is above this place, unless that is more than
// steps can explain: a crest or a wall is left sharp.
fn bend(place: vec2i, own: f32, offset: vec2i) -> f32 {
    let excess = 0.5 * (rougher[place_index(place + offset)] + rougher[place_index(place - offset)]) - own;
    let has_both = is_on_map(place + offset) & is_on_map(place - offset);
    return excess * f32(has_both) * (1.0 - smoothstep(0.9, 1.6, abs(excess)));
}

@compute @workgroup_size(32)
fn smooth_ground(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let place = own_place(group, thread);
    let own = rougher[place_index(place)];
    let straight = bend(place, own, vec2i(stride, 0)) + bend(place, own, vec2i(0, stride));
    let diagonal = bend(place, own, vec2i(stride, stride)) + bend(place, own, vec2i(stride, -stride));
    let top = steps[place_index(place)];
    if is_on_map(place) {
        smoother[place_index(place)] = clamp(own + straight / 4.0 + diagonal / 8.0, top - SLACK, top + SLACK);
    }
}

// The lowest and the highest of the three columns to one side.
fn range_beside(place: vec2i, toward: vec2i) -> vec2f {
    let tops = vec3f(steps[place_index(place + toward)], steps[place_index(place + 2 * toward)], steps[place_index(place + 3 * toward)]);
    return vec2f(min(min(tops.x, tops.y), tops.z), max(max(tops.x, tops.y), tops.z));
}

// Smoothing wipes footprints out, so they are put back: what is below, or above, the ground on
// both sides of it.
@compute @workgroup_size(32)
fn dent_ground(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let place = own_place(group, thread);
    let top = steps[place_index(place)];
    let excess = top - rougher[place_index(place)];
    // Along how many axes it is a pit, and a bump.
    var closed = vec2f();
    for (var axis = vec2i(1, 0); axis.x >= 0; axis += vec2i(-1, 1)) {
        let before = range_beside(place, -axis);
        let after = range_beside(place, axis);
        closed += vec2f(f32(min(before.y, after.y) > top), f32(max(before.x, after.x) < top));
    }
    // The tip of a terrace is closed along one axis too, but lies close to the smooth surface.
    let is_pit = closed.x > 0.0 && -excess > 0.98 - 0.26 * closed.x;
    let is_bump = closed.y > 0.0 && excess > 0.98 - 0.26 * closed.y;
    if is_on_map(place) { smoother[place_index(place)] = top - excess * select(1.0, 0.3, is_bump) * f32(!is_pit); }
    if all(vec2u(place) < textureDimensions(ground_marks)) {
        textureStore(ground_marks, place, vec4f(f32(is_pit), f32(is_bump), 0.0, 0.0));
    }
}

// The slope from both neighbours, or from the one that is not over a cliff.
fn slope_along(place: vec2i, own: f32, axis: vec2i) -> f32 {
    let rises = vec2f(rougher[place_index(place + axis)] - own, own - rougher[place_index(place - axis)]);
    let counts = vec2f(abs(rises) < vec2f(2.5)) * vec2f(f32(is_on_map(place + axis)), f32(is_on_map(place - axis)));
    return dot(rises, counts) / max(counts.x + counts.y, 1.0);
}

@compute @workgroup_size(32)
fn map_ground(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let place = own_place(group, thread);
    let own = rougher[place_index(place)];
    let slope = vec2f(slope_along(place, own, vec2i(1, 0)), slope_along(place, own, vec2i(0, 1)));
    // Sixteen bits cannot hold a height and its fraction in one channel.
    if all(vec2u(place) < textureDimensions(ground)) {
        textureStore(ground, place, vec4f(round(own), own - round(own), slope));
    }
}
