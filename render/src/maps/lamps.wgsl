// From Rust: GROUP_SIZE.

import package::common::maths::{luminance, square};
import package::common::scene::scene;
import package::maps::probes::{HAS_ROOM, Probe, block_of_probe, is_probe, probe_count, probe_index};
import package::maps::volumes::atlas_texel;
import zandbak_compute::faces::sides::step_to;

var<storage, read> probes: array<Probe>;
var<storage, read> links: array<u32>;
var<storage, read> runs: array<u32>;
// Light, and in `w` how many blurs it has been through.
var<storage, read> source: array<vec4f>;
var<storage, read_write> blurred: array<vec4f>;
var<storage, read_write> total_lamplight: array<vec4f>;
var lamp_light: texture_storage_2d<rgba16float, write>;
var lamp_direction: texture_storage_2d<rgba16float, write>;

const LAMP_POWER = 28.0;
// Past this many cells, light fades faster than it should, which stands for all that is in its way.
const LAMP_REACH = 46.0;
// The share that a wall sends back.
const BOUNCE = 0.8;

@compute @workgroup_size(GROUP_SIZE)
fn emit_lamplight(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= probe_count() { return; }
    blurred[thread.x] = vec4f(probes[thread.x].emitted, 0.0);
    total_lamplight[thread.x] = vec4f();
}

// Light first rises clear of the rough ground that it starts on, and later comes down to it last.
fn axis_of_blur(blur: u32) -> u32 {
    let turn = blur % 3u;
    return select(select(2u * ((turn + blur / 3u) % 2u), 1u, turn == 2u), (turn + 1u) % 3u, blur < 3u);
}

// The light so many links along a run that has `room.x` links behind and `room.y` ahead. A wall is a mirror.
fn light_along(block: vec3i, step: vec3i, ahead: i32, room: vec2i) -> vec3f {
    let is_past = ahead > room.y;
    let other = block + step * select(ahead, max(2 * room.y + 1 - ahead, -room.x), is_past);
    let light = source[select(0u, probe_index(other), is_probe(other))].rgb;
    return light * select(1.0, BOUNCE, is_past) * f32(is_probe(other));
}

// What a level adds, so that its peak is what a lamp gives at the distance of its spread.
fn weight_of(level: u32) -> f32 {
    let variance = f32((4u << (2u * level)) - 1u) / 3.0;
    let cells_squared = variance * square(scene.lamp_block);
    let volume = pow(6.2832 * variance, 1.5);
    return volume * LAMP_POWER / (cells_squared + square(cells_squared / LAMP_REACH));
}

@compute @workgroup_size(GROUP_SIZE)
fn spread_lamplight(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= probe_count() { return; }
    let block = block_of_probe(thread.x);
    let own = source[thread.x];
    let blur = u32(own.w);
    let axis = axis_of_blur(blur);
    let step = step_to(2u * axis);
    let stride = 1 << (blur / 3u);
    let run = runs[axis * probe_count() + thread.x];
    let room = vec2i(vec2u(run & 0xffffu, run >> 16u));
    let near = light_along(block, step, stride, room) + light_along(block, -step, stride, room.yx);
    let far = light_along(block, step, 2 * stride, room) + light_along(block, -step, 2 * stride, room.yx);
    let light = (6.0 * own.rgb + 4.0 * near + far) / 16.0;
    blurred[thread.x] = vec4f(light, own.w + 1.0);
    if blur % 3u == 2u { total_lamplight[thread.x] += vec4f(light * weight_of(blur / 3u), 0.0); }
}

// How much brighter it gets along an axis, from one probe to the next.
fn rise_along(block: vec3i, axis: u32) -> f32 {
    let step = step_to(2u * axis);
    let behind = select(block, block - step, is_probe(block - step));
    let sees = ((vec2u(links[probe_index(behind)], links[probe_index(block)]) >> vec2u(axis)) & vec2u(1u)) != vec2u(0u);
    let low = select(block, behind, sees.x);
    let high = select(block, block + step, sees.y);
    let rise = total_lamplight[probe_index(high)].rgb - total_lamplight[probe_index(low)].rgb;
    return luminance(rise) / f32(max(dot(high - low, step), 1));
}

// A block with no probe holds zeros, and `a` lets a filter leave it out.
@compute @workgroup_size(GROUP_SIZE)
fn map_lamplight(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= probe_count() { return; }
    let block = block_of_probe(thread.x);
    let total = total_lamplight[thread.x].rgb;
    let exists = f32((probes[thread.x].state & HAS_ROOM) != 0u);
    let texel = atlas_texel(block, scene.lamp_block, textureDimensions(lamp_light));
    // The eye adapts: a lake of lava lights its shore only a little more than a bonfire does.
    textureStore(lamp_light, texel, vec4f(total / (1.0 + 0.35 * luminance(total)), 1.0) * exists);
    let rise = vec3f(rise_along(block, 0u), rise_along(block, 1u), rise_along(block, 2u));
    textureStore(lamp_direction, texel, vec4f(rise / (length(rise) + 0.15 * luminance(total) + 1e-9), 0.0));
}
