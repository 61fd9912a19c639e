// From Rust: GROUP_SIZE.

import package::common::looks::{looks, unpack_color};
import package::common::scene::scene;
import package::maps::downsample::is_visible_gas;
import package::maps::read_gases::gassy_chunks;
import package::maps::volumes::{atlas_texel, block_of_chunk};
import zandbak_compute::grid::addressing::{CHUNK_SIDE, chunk_at, row_index};
import zandbak_compute::grid::cells::load_row;
import zandbak_compute::grid::row::code_in;

var gas_body: texture_storage_2d<rgba16float, write>;
var gas_glow: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(GROUP_SIZE)
fn map_gases(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let side = i32(scene.gas_block);
    let block = block_of_chunk(chunk_at(gassy_chunks.items[group.x]), group.y * GROUP_SIZE + thread, u32(CHUNK_SIDE / side));
    let origin = block * side;
    let in_block = ((1u << u32(side)) - 1u) << u32(origin.x & 31);
    var body = vec4f();
    var glow = vec4f();
    for (var at = 0; at < side * side; at++) {
        let row = load_row(row_index(origin + vec3i(0, at / side, at % side)));
        for (var left = is_visible_gas(row) & in_block; left != 0u; left &= left - 1u) {
            let look = looks[code_in(row, firstTrailingBit(left))];
            let color = unpack_color(look.color);
            body += vec4f(color.rgb, 1.0) * select(color.a, 0.0, look.glow > 0.0);
            glow += vec4f(color.rgb * look.glow, f32(look.glow > 0.0));
        }
    }
    let texel = atlas_texel(block, scene.gas_block, textureDimensions(gas_body));
    textureStore(gas_body, texel, body / f32(side * side * side));
    textureStore(gas_glow, texel, glow / f32(side * side * side));
}
