// From Rust: ChunkSummary, dirty_chunks, is_visible_gas.

import package::common::looks::{glow_of, looks};
import package::maps::kinds::{RowMasks, airborne_in, is_glowing};
import package::maps::volumes::{COARSE_BLOCK, FINE_BLOCK, atlas_texel, block_of_chunk};
import zandbak_compute::bits::flag;
import zandbak_compute::faces::layer::{is_clear, is_opaque};
import zandbak_compute::grid::addressing::{CHUNK_SIDE, chunk_at, row_index};
import zandbak_compute::grid::cells::load_row;
import zandbak_compute::grid::row::code_in;
import zandbak_compute::materials::phases::is_liquid;

var<storage, read> masks: array<RowMasks>;
var fine_matter: texture_storage_2d<rgba8unorm, write>;
var coarse_matter: texture_storage_2d<rgba8unorm, write>;
var<storage, read_write> summaries: array<ChunkSummary>;

// What a thread found in its beam of 32x4x4 cells.
struct Beam {
    // Massive cells in the low and the high half.
    halves: vec2u,
    // The `x`, `y` and `z` that hold gas, as masks.
    gas: vec3u,
    // Not zero if any cell glows, is in the clear or the solid layer, or is liquid.
    any: vec4u,
    liquid_layers: u32,
    airborne: u32,
}

const BEAMS = 64;

var<workgroup> beams: array<Beam, BEAMS>;

// Counts the cells of each four along a row, into the bytes of two words: even blocks, then odd.
fn count_by_block(mask: u32) -> vec2u {
    let pairs = mask - ((mask >> 1u) & 0x55555555u);
    let fours = (pairs & 0x33333333u) + ((pairs >> 2u) & 0x33333333u);
    return vec2u(fours, fours >> 4u) & vec2u(0x0f0f0f0fu);
}

fn count_in(counts: vec2u, block: u32) -> u32 {
    return (select(counts.x, counts.y, block % 2u == 1u) >> (block / 2u * 8u)) & 0xffu;
}

fn downsample_beam(origin: vec3i) -> Beam {
    var beam = Beam();
    var massive = vec2u();
    var glowing = vec2u();
    var glowing_code = 0u;
    for (var at = 0; at < 16; at++) {
        let cell = origin + vec3i(0, at / 4, at % 4);
        let row = load_row(row_index(cell));
        let own = masks[row_index(cell)];
        massive += count_by_block(own.massive);
        let glows = is_glowing(row);
        let airborne = airborne_in(row, own);
        beam.any |= vec4u(glows, vec3u(is_clear(row), is_opaque(row), is_liquid(row)) & vec3u(~airborne));
        beam.liquid_layers |= flag(own.liquid, 1u << u32(cell.y & 31));
        beam.airborne += countOneBits(airborne);
        glowing += count_by_block(glows);
        glowing_code = select(glowing_code, code_in(row, firstTrailingBit(glows) & 31u), glows != 0u);
        let gas = is_visible_gas(row);
        beam.gas |= vec3u(gas, vec2u(u32(gas != 0u)) << vec2u(cell.yz & vec2i(31)));
    }

    let color = glow_of(looks[glowing_code]);
    for (var block = 0u; block < 8u; block++) {
        let cell = origin + vec3i(i32(block) * 4, 0, 0);
        let count = count_in(massive, block);
        // Cells hide each other's light, so a block shines by less than its count.
        let strength = sqrt(f32(count_in(glowing, block)) / 64.0);
        let texel = atlas_texel(cell / 4, FINE_BLOCK, textureDimensions(fine_matter));
        textureStore(fine_matter, texel, vec4f(color * strength, f32(count) / 64.0));
        beam.halves += select(vec2u(count, 0u), vec2u(0u, count), block >= 4u);
    }
    return beam;
}

// Each of eight threads sums the 16 beams of one coarse block, and all sum the whole chunk.
fn sum_up(chunk: u32, octant: u32) {
    let corner = block_of_chunk(vec3i(0), octant, 2u);
    var whole = Beam();
    var massive = 0u;
    // Those of the clear layer, and then of the solid one.
    var taken = vec4u();
    for (var at = 0; at < BEAMS; at++) {
        let beam = beams[at];
        let is_mine = all(vec2i(at / 32, at % 8 / 4) == corner.yz);
        massive += select(0u, select(beam.halves.x, beam.halves.y, corner.x == 1), is_mine);
        let layers = whole.liquid_layers | beam.liquid_layers;
        whole = Beam(vec2u(), whole.gas | beam.gas, whole.any | beam.any, layers, whole.airborne + beam.airborne);
        taken |= vec4u((beam.any.yyzz != vec4u()) & (vec4i(at / 32) == vec4i(0, 1, 0, 1))) << vec4u(u32(at % 32));
    }
    let texel = atlas_texel(chunk_at(chunk) * 2 + corner, COARSE_BLOCK, textureDimensions(coarse_matter));
    textureStore(coarse_matter, texel, vec4f(f32(massive) / 4096.0));
    if octant == 0u {
        summaries[chunk].gas = whole.gas;
        summaries[chunk].clear_beams = taken.xy;
        summaries[chunk].solid_beams = taken.zw;
        summaries[chunk].glows = u32(whole.any.x != 0u);
        summaries[chunk].is_wet = u32(whole.any.w != 0u);
        summaries[chunk].liquid_layers = whole.liquid_layers;
        summaries[chunk].airborne = whole.airborne;
        summaries[chunk].has_probes = 0u;
    }
}

@compute @workgroup_size(BEAMS)
fn downsample_chunks(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let chunk = dirty_chunks.items[group.x];
    beams[thread] = downsample_beam(chunk_at(chunk) * CHUNK_SIDE + vec3i(0, i32(thread / 8u), i32(thread % 8u)) * 4);
    workgroupBarrier();
    if thread < 8u { sum_up(chunk, thread); }
}
