// From Rust: GROUP_SIZE, push_stirred_chunks, push_warm_chunks.

import package::grid::addressing::{chunk_at, grid};
import package::grid::dirty::{DIRTY_HEAT, keep_awake, take_dirty};
import package::heat::field::{air_temperature, set_air_temperature};
import package::heat::warmth::{warmth, warmth_index};
import package::sim::tick::tick;

// Whether any chunk that the carry pass can reach from this one is warm.
fn is_near_warmth(chunk: vec3i) -> bool {
    var steps = 0u;
    for (var at = 0; at < 36; at++) {
        let other = clamp(chunk + vec3i(at % 3, at / 9, at / 3 % 3) - 1, vec3i(0), vec3i(grid.chunks) - 1);
        steps |= atomicLoad(&warmth[warmth_index(other)]);
    }
    return steps != 0u;
}

@compute @workgroup_size(GROUP_SIZE)
fn list_stirred_chunks(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= grid.chunk_count { return; }
    let is_air_new = tick.air != air_temperature();
    if is_air_new { keep_awake(thread.x); }
    if take_dirty(thread.x, DIRTY_HEAT) || is_air_new || tick.wake_all != 0u {
        let chunk = chunk_at(thread.x);
        push_stirred_chunks(vec4i(chunk, i32(is_near_warmth(chunk) || tick.is_unfiltered != 0u)));
    }
}

@compute @workgroup_size(1)
fn set_air() { set_air_temperature(tick.air); }

@compute @workgroup_size(GROUP_SIZE)
fn list_warm_chunks(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= grid.chunk_count { return; }
    let chunk = chunk_at(thread.x);
    let steps = atomicLoad(&warmth[warmth_index(chunk)]);
    if steps != 0u {
        atomicStore(&warmth[warmth_index(chunk)], steps - 1u);
        keep_awake(thread.x);
    }
    if steps != 0u || tick.is_unfiltered != 0u { push_warm_chunks(vec4i(chunk, 0)); }
}
