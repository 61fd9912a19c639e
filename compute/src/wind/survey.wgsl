// From Rust: unsurveyed_tiles.

import package::bits::{flag, without_lowest_bit};
import package::grid::addressing::{CHUNK_SIDE, chunk_index, column_number, grid, row_index};
import package::grid::cells::load_row;
import package::grid::row::{ALL, code_in, is_of_several_classes};
import package::grid::tiles::{cell_in, chunk_in, tile_at};
import package::materials::phases::{falls, is_gas, is_liquid, is_mobile};
import package::sim::row_flags::{FIRST_CLASS_BIT, FLUID, LANDED};
import package::sim::stored_flags::row_flags;
import package::wind::ground::{ROOF, WET, ground_word, height_in, threshold_of};

var<storage, read> chunk_holds: array<u32>;
var<storage, read_write> wind_ground: array<u32>;
// Less 1, so that a tile with none has the highest.
var<storage, read_write> tile_thresholds: array<u32>;

var<workgroup> lowest_threshold: atomic<u32>;

// A solid that is thicker than this is no roof.
const THICKEST_ROOF = 32;

// The height from which a tile holds one gas and nothing else.
fn sky_over(tile: vec2i) -> i32 {
    var top = i32(grid.chunks.y);
    while top > 0 {
        let holds = chunk_holds[chunk_index(chunk_in(tile, top - 1))];
        if is_of_several_classes(holds >> FIRST_CLASS_BIT) || (holds & (FLUID | LANDED)) != FLUID { break; }
        top--;
    }
    return min(top * CHUNK_SIDE, i32(grid.size.y));
}

// A thread takes the 32 columns of one z.
@compute @workgroup_size(CHUNK_SIDE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) z: u32) {
    if z == 0u { atomicStore(&lowest_threshold, ALL); }
    workgroupBarrier();

    let tile = tile_at(unsurveyed_tiles.items[group.x]);
    let first = tile * CHUNK_SIDE + vec2i(0, i32(z));
    let first_word = column_number(first);
    var sought = select(0u, ALL >> u32(max(first.x + CHUNK_SIDE - i32(grid.size.x), 0)), u32(first.y) < grid.size.z);
    // Solids that may yet prove to be roofs.
    var overhead = 0u;
    var y = sky_over(tile);
    var end = 0;
    var lowest = ALL;
    while y > 0 && (sought != 0u || (overhead != 0u && y > end)) {
        let index = row_index(cell_in(first, y - 1));
        let row = load_row(index);
        let flags = row_flags[index];
        let found = sought & (~is_mobile(row) | flag(flags.holds & LANDED, falls(row) & ~flags.fell));
        let roofs = overhead & is_gas(row);
        for (var left = found | roofs; left != 0u; left = without_lowest_bit(left)) {
            let x = firstTrailingBit(left);
            let threshold = threshold_of(code_in(row, x));
            var ground = ground_word(y, threshold) | flag(is_liquid(row) & (1u << x), WET);
            if (roofs & (1u << x)) != 0u {
                ground = wind_ground[first_word + x];
                ground |= select(0u, ROOF, height_in(ground) - y <= THICKEST_ROOF);
            }
            wind_ground[first_word + x] = ground;
            lowest = min(lowest, u32(threshold - 1));
        }
        sought &= ~found;
        overhead = (overhead | found) & ~is_mobile(row);
        y--;
        end = select(end, y - THICKEST_ROOF, (found & overhead) != 0u);
    }
    for (; sought != 0u; sought = without_lowest_bit(sought)) { wind_ground[first_word + firstTrailingBit(sought)] = 0u; }

    atomicMin(&lowest_threshold, lowest);
    workgroupBarrier();
    if z == 0u { tile_thresholds[unsurveyed_tiles.items[group.x]] = atomicLoad(&lowest_threshold); }
}
