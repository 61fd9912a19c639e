@group(0) @binding(24) var<storage, read> masks: array<RowMasks>;
@group(0) @binding(25) var ground: texture_storage_2d<rgba16float, write>;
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

// The smooth surface passes over a footprint, so it is pressed back in: a place whose neighbours
// on both sides are higher, along both axes.
fn dented(place: vec2i) -> f32 {
    let index = place_index(place);
    let sunk = rougher[index] - steps[index];
    var around = 0.0;
    for (var side = 0; side < 4; side++) {
        let near = place + select(vec2i(3, 0), vec2i(0, 3), side > 1) * (side % 2 * 2 - 1);
        around += f32(steps[place_index(near)] - rougher[place_index(near)] + sunk > 0.7) ;
    }
    return rougher[index] - sunk * f32(around > 3.0 && sunk > 0.0);
}

// The slope from both neighbours, or from the one that is not over a cliff.
fn slope_along(place: vec2i, own: f32, axis: vec2i) -> f32 {
    let rises = vec2f(dented(place + axis) - own, own - dented(place - axis));
    let counts = vec2f(abs(rises) < vec2f(2.5)) * vec2f(f32(is_on_map(place + axis)), f32(is_on_map(place - axis)));
    return dot(rises, counts) / max(counts.x + counts.y, 1.0);
}

@compute @workgroup_size(32)
fn map_ground(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let place = own_place(group, thread);
    let own = dented(place);
    let slope = vec2f(slope_along(place, own, vec2i(1, 0)), slope_along(place, own, vec2i(0, 1)));
    // Sixteen bits cannot hold a height and its fraction in one channel.
    if all(vec2u(place) < textureDimensions(ground)) {
        textureStore(ground, place, vec4f(round(own), own - round(own), slope));
    }
}
