// From Rust: stale_tiles.

import package::maps::kinds::{
    RowMasks, Sheet, airborne_in, is_clear_liquid, is_massive, may_be_airborne, sheet_index,
};
import package::maps::stale::{IS_RESTLESS, IS_STALE};
import zandbak_compute::bits::{flag, union_of, without_lowest_bit};
import zandbak_compute::flight::flyers::aloft_in;
import zandbak_compute::grid::addressing::{CHUNK_SIDE, chunk_index, grid, row_index};
import zandbak_compute::grid::cells::{load_row, row_at};
import zandbak_compute::grid::row::Row;
import zandbak_compute::materials::phases::{falls, floats, is_gas};
import zandbak_compute::sim::speeds::{cells_of_patches, patches_at};

var<storage, read_write> staleness: array<atomic<u32>>;
var<storage, read_write> masks: array<RowMasks>;
var<storage, read_write> sheets: array<Sheet>;

// Which cells of a row are airborne, given those that nothing holds up.
fn airborne_among(cell: vec3i, row: Row, falling: u32) -> u32 {
    var beside = vec4u(is_gas(row) << 1u, is_gas(row) >> 1u, 0u, 0u);
    beside.z = is_gas(row_at(cell + vec3i(0, 0, 1)));
    beside.w = is_gas(row_at(cell - vec3i(0, 0, 1)));
    // The rest of a falling body keeps its faces.
    let exposed = union_of(beside) | is_gas(row_at(cell + vec3i(0, 1, 0))) | is_gas(row_at(cell - vec3i(0, 1, 0)));
    // What lands fast stands for a moment in spikes, with gas on three sides.
    let spikes = (beside.x & beside.y & (beside.z | beside.w)) | (beside.z & beside.w & (beside.x | beside.y));
    // What was built in the air stays as it was built, until it moves.
    let moving = (speeding_in(cell) & (spikes | falling)) | (floats(row) & falling);
    return may_be_airborne(row) & (aloft_in(row_index(cell)) | (moving & exposed));
}

fn speeding_in(cell: vec3i) -> u32 { return cells_of_patches(patches_at(cell).speed != vec4u()); }

fn mask_sheet(chunk: u32, first: vec3i, open_below: u32) -> Sheet {
    var sheet = Sheet(open_below, open_below, 0u);
    var moving_rows = 0u;
    for (var y = 0; y < CHUNK_SIDE; y++) {
        let index = row_index(first + vec3i(0, y, 0));
        let row = load_row(index);
        let falling = may_be_airborne(row) & sheet.open_above;
        masks[index] = RowMasks(is_massive(row) & ~falling, is_clear_liquid(row) & ~falling);
        moving_rows |= flag(falling | (may_be_airborne(row) & speeding_in(first + vec3i(0, y, 0))), 1u << u32(y));
        sheet.open_above = is_gas(row) | (falls(row) & sheet.open_above);
    }
    if moving_rows != 0u { atomicOr(&staleness[chunk], IS_RESTLESS); }
    // Few rows have any, so only those look at their neighbours.
    for (; moving_rows != 0u; moving_rows = without_lowest_bit(moving_rows)) {
        let cell = first + vec3i(0, i32(firstTrailingBit(moving_rows)), 0);
        let index = row_index(cell);
        let row = load_row(index);
        let airborne = airborne_among(cell, row, airborne_in(row, masks[index]));
        masks[index].massive = is_massive(row) & ~airborne;
        masks[index].liquid = is_clear_liquid(row) & ~airborne;
        sheet.airborne += countOneBits(airborne);
    }
    return sheet;
}

// A chunk whose cells are unchanged is redone too, if it has lost or gained its footing.
@compute @workgroup_size(CHUNK_SIDE)
fn mask_rows(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) z: u32) {
    let tile = stale_tiles.items[group.x];
    var open = 0u;
    var level = 0;
    while level < i32(grid.chunks.y) {
        let chunk = chunk_index(vec3i(tile.x, level, tile.y));
        let own = sheet_index(chunk, z);
        if (atomicLoad(&staleness[chunk]) & IS_STALE) != 0u || sheets[own].open_below != open {
            atomicOr(&staleness[chunk], IS_STALE);
            sheets[own] = mask_sheet(chunk, vec3i(tile.x, level, tile.y) * CHUNK_SIDE + vec3i(0, 0, i32(z)), open);
        }
        open = sheets[own].open_above;
        level++;
    }
}
