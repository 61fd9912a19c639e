@group(0) @binding(6) var<storage, read_write> opaque_masks: array<vec4u>;
@group(0) @binding(7) var<storage, read_write> contents: array<Contents>;

// For each `y`: the `x` and `z` at which there are opaque cells, cells that are not, and clear ones.
var<workgroup> opaque_and_gaps: array<vec4u, 32>;
var<workgroup> clear_spreads: array<vec2u, 32>;

fn union_of(words: vec4u) -> u32 { return words.x | words.y | words.z | words.w; }

// The `x` and `z` at which four rows, from `z` on, have a bit set.
fn spread_of(rows: vec4u, z: u32) -> vec2u {
    return vec2u(union_of(rows), union_of(select(vec4u(0u), vec4u(1u, 2u, 4u, 8u), rows != vec4u(0u))) << z);
}

fn with_layer(slices: vec3u, spread: vec2u, y: u32) -> vec3u {
    return slices | vec3u(spread.x, min(spread.x, 1u) << y, spread.y);
}

@compute @workgroup_size(32)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) y: u32) {
    let chunk = changed_chunks.items[group.x];
    let corner = chunk_at(chunk) * CHUNK_SIDE + vec3i(0, i32(y), 0);
    let first_mask = chunk * MASK_WORDS / 4u + y * 8u;
    var square = Square();
    var spreads = vec4u(0u);
    var clear_spread = vec2u(0u);
    for (var z = 0u; z < 32u; z += 4u) {
        let a = load_row(row_index(corner + vec3i(0, 0, i32(z))));
        let b = load_row(row_index(corner + vec3i(0, 0, i32(z) + 1)));
        let c = load_row(row_index(corner + vec3i(0, 0, i32(z) + 2)));
        let d = load_row(row_index(corner + vec3i(0, 0, i32(z) + 3)));
        let opaque = vec4u(is_opaque(a), is_opaque(b), is_opaque(c), is_opaque(d));
        opaque_masks[first_mask + z / 4u] = opaque;
        square = pushed(square, opaque);
        spreads |= vec4u(spread_of(opaque, z), spread_of(~opaque, z));
        clear_spread |= spread_of(vec4u(is_clear(a), is_clear(b), is_clear(c), is_clear(d)), z);
    }

    square = transposed(square);
    for (var item = 0u; item < 8u; item++) {
        opaque_masks[first_mask + MASK_WORDS / 8u + item] = square[0];
        square = pushed(square, vec4u(0u));
    }

    opaque_and_gaps[y] = spreads;
    clear_spreads[y] = clear_spread;
    workgroupBarrier();
    if y != 0u { return; }
    var found = Contents();
    var gaps = vec3u(0u);
    for (var layer = 0u; layer < 32u; layer++) {
        let both = opaque_and_gaps[layer];
        found.opaque = with_layer(found.opaque, both.xy, layer);
        gaps = with_layer(gaps, both.zw, layer);
        found.clear = with_layer(found.clear, clear_spreads[layer], layer);
    }
    found.full = ~gaps;
    contents[chunk] = found;
}
