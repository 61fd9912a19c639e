// From Rust: GROUP_SIZE, lamps.

import package::common::maths::{luminance, square};
import package::common::scene::scene;
import package::maps::downsample::ChunkSummary;
import package::maps::volumes::{atlas_texel, block_of_chunk};
import zandbak_compute::grid::addressing::{CHUNK_SIDE, chunk_at, chunk_index, grid};

var lamp_light: texture_storage_2d<rgba16float, write>;
var lamp_direction: texture_storage_2d<rgba16float, write>;
var<storage, read> summaries: array<ChunkSummary>;

const LAMP_POWER = 70.0;
// Past this, light fades faster than it should, which stands for all that is in its way.
const LAMP_REACH = 64.0;
// The lamps are listed in any order, and only whole numbers add up the same in every order.
const FIXED_POINT = 65536.0;
// With more lamps than a cube of this many chunks could hold, a block heeds only the cube around
// it. A large world in flames would otherwise take seconds, and a driver would reset the GPU.
const NEARBY_SIDE = 15u;
const NEARBY_CHUNKS = NEARBY_SIDE * NEARBY_SIDE * NEARBY_SIDE;

struct Sum { light: vec3i, direction: vec3i }

fn with_lamp(sum: Sum, chunk: u32, point: vec3f) -> Sum {
    let lamp = &summaries[chunk];
    let toward = (*lamp).lamp_place - point;
    let reach = dot(toward, toward) + square((*lamp).lamp_radius);
    let falloff = LAMP_POWER / (reach + reach * reach / square(LAMP_REACH));
    let arriving = min((*lamp).lamp_color * falloff, vec3f(100.0)) * FIXED_POINT;
    return Sum(sum.light + vec3i(arriving), sum.direction + vec3i(toward * inverseSqrt(reach) * luminance(arriving)));
}

fn sum_of_lamps(own_chunk: vec3i, point: vec3f) -> Sum {
    var sum = Sum();
    if lamps.count <= NEARBY_CHUNKS {
        for (var at = 0u; at < lamps.count; at++) { sum = with_lamp(sum, lamps.items[at], point); }
        return sum;
    }
    for (var at = 0u; at < NEARBY_CHUNKS; at++) {
        let chunk = own_chunk + block_of_chunk(vec3i(0), at, NEARBY_SIDE) - i32(NEARBY_SIDE / 2u);
        if all(vec3u(chunk) < grid.chunks) { sum = with_lamp(sum, chunk_index(chunk), point); }
    }
    return sum;
}

@compute @workgroup_size(GROUP_SIZE)
fn map_lamplight(@builtin(global_invocation_id) thread: vec3u) {
    let side = u32(CHUNK_SIDE / i32(scene.lamp_block));
    let chunk = thread.x / (side * side * side);
    if chunk >= grid.chunk_count { return; }
    let block = block_of_chunk(chunk_at(chunk), thread.x % (side * side * side), side);
    let sum = sum_of_lamps(chunk_at(chunk), (vec3f(block) + 0.5) * scene.lamp_block);
    let total = vec3f(sum.light) / FIXED_POINT;
    let texel = atlas_texel(block, scene.lamp_block, textureDimensions(lamp_light));
    // The eye adapts: a lake of lava lights its shore only a little more than a bonfire does.
    textureStore(lamp_light, texel, vec4f(total / (1.0 + 0.35 * luminance(total)), 0.0));
    textureStore(lamp_direction, texel, vec4f(vec3f(sum.direction) / FIXED_POINT / max(luminance(total), 1e-4), 0.0));
}
