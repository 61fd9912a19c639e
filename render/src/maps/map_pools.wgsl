// From Rust: stirred_tiles.

import package::maps::coverage::{WINDOW, coverage_of, filled_around, window_offset, window_weight};
import package::maps::find_pools::{FASTEST_CURRENT, PoolColumn};
import package::maps::places::{place_in, place_index};
import zandbak_compute::grid::addressing::CHUNK_SIDE;

var<storage, read> pools: array<PoolColumn>;
var pool_levels: texture_storage_2d<rgba16float, write>;
var pool_currents: texture_storage_2d<rgba16float, write>;

// A neighbour that is further up or down than this, for each cell away, is another surface.
const STEEPEST = 2.2;

// The column whose pool a place belongs to: its own or, if it is dry, the highest beside it.
fn pool_beside(place: vec2i) -> PoolColumn {
    var found = pools[place_index(place)];
    for (var tap = 0; tap < select(9, 0, found.height > 0.0 && tap == 0); tap++) {
        let other = pools[place_index(place + vec2i(tap % 3, tap / 3) - 1)];
        if other.height > found.height { found = other; }
    }
    return found;
}

// The coverage at the edge of a pool, given a bit for each wet place of the window. A bank covers
// too, so that the liquid meets it.
fn shore_coverage(under: vec3i, wet: u32) -> f32 {
    let is_own = ((wet >> u32(WINDOW / 2)) & 1u) != 0u;
    let is_shore = wet != 0u && wet != (1u << u32(WINDOW)) - 1u;
    var share = f32(wet != 0u && !is_shore);
    var is_bank = false;
    for (var row = 0; row < select(0, 5, is_shore); row++) {
        let covered = (filled_around(under + vec3i(0, 0, row - 2)) >> 1u) | (wet >> u32(5 * row));
        for (var x = 0; x < 5; x++) { share += window_weight(vec2i(x, row) - 2) * f32((covered >> u32(x)) & 1u); }
        is_bank |= row == 2 && (covered & 4u) != 0u && !is_own;
    }
    return select(coverage_of(share, is_own), 1.0, is_bank);
}

@compute @workgroup_size(CHUNK_SIDE)
fn map_pools(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let place = place_in(stirred_tiles.items[group.x], group, thread);
    let own = pool_beside(place);
    // The moments of the heights above its own: about x, about z, and their mean. Then what strikes.
    var sums = vec4f();
    var wet = 0u;
    var velocity = vec2f();
    for (var tap = 0; tap < select(0, WINDOW, own.height > 0.0 || own.velocity != 0u); tap++) {
        let offset = window_offset(tap);
        let other = &pools[place_index(place + offset)];
        let rise = (*other).height - own.height;
        let is_joined = (*other).height > 0.0 && abs(rise) < STEEPEST * max(length(vec2f(offset)), 1.0);
        sums += vec4f(vec3f(vec2f(offset), 1.0) * rise, (*other).struck) * window_weight(offset) * f32(is_joined);
        velocity += unpack2x16snorm((*other).velocity) * FASTEST_CURRENT * window_weight(offset);
        wet |= u32(is_joined) << u32(tap);
    }
    let height = own.height + sums.z;
    // The window's variance is 4/3. A pool at rest is level, though its last layer may be incomplete.
    let is_still = own.velocity == 0u && fract(own.height) == 0.0;
    let slope = sums.xy * 0.75 * select(1.0, smoothstep(0.5, 0.8, length(sums.xy)), is_still);
    // Gentle waves are steepened, or they would be lost among the ripples.
    let shown_slope = slope * (1.0 + 2.5 / (1.0 + 12.0 * length(slope)));
    let foam = max(sums.w * 1.35, smoothstep(14.0, 90.0, length(velocity) * (0.6 + 2.5 * min(length(slope), 0.8))) * 0.8);
    let coverage = shore_coverage(vec3i(place.x, i32(own.height - 0.5), place.y), wet);
    if all(vec2u(place) < textureDimensions(pool_levels)) {
        textureStore(pool_levels, place, vec4f(round(height), height - round(height), coverage, foam));
        textureStore(pool_currents, place, vec4f(shown_slope, velocity));
    }
}
