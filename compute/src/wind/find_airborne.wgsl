// From Rust: airy_chunks, push_airborne_rows.

import package::bits::{flag, without_lowest_bit};
import package::flight::flyers::aloft_in;
import package::grid::addressing::{CHUNK_SIDE, NEXT_LAYER, column_number, is_inside, number_of, row_index};
import package::grid::cells::{code_at, load_row};
import package::grid::row::{EMPTY, code_in, row_of};
import package::grid::tiles::cell_in;
import package::materials::phases::{drifts, floats, is_gas, is_powder};
import package::powder::path::next_step;
import package::random::hash_cell;
import package::sim::row_flags::RESTLESS;
import package::sim::stored_flags::row_flags;
import package::sim::tick::tick;
import package::wind::ground::{height_in, is_lifted, threshold_of, wrapped};

var<storage, read> wind_ground: array<u32>;

// Out of 256: for what floats down, and for a heavier grain in a wind above its threshold.
const FLAKE_CHANCE = 128u;
const GRAIN_CHANCE = 24u;

fn is_over_ground(cell: vec3i) -> bool { return cell.y >= height_in(wind_ground[column_number(cell.xz)]); }

fn is_blown(cell: vec3i, code: u32) -> bool {
    let own = row_of(code);
    let is_gaseous = is_gas(own) != 0u;
    let grain_chance = select(select(0u, GRAIN_CHANCE, is_lifted(threshold_of(code))), FLAKE_CHANCE, floats(own) != 0u);
    var goes = (hash_cell(cell, tick.salt) >> 24u) < select(grain_chance, tick.wind.gas_chance, is_gaseous) && is_over_ground(cell);

    // Grains come back at the upwind edge, and gases stop at the downwind one.
    let hop = cell_in(tick.wind.blown, 0);
    var gone = vec3i(0);
    var column = cell.xz;
    while goes && any(gone != hop) {
        let step = next_step(hop, gone);
        gone += step;
        column = wrapped(column + step.xz);
        goes = is_over_ground(cell_in(column, cell.y)) && (!is_gaseous || is_inside(cell + gone));
    }
    return goes && code_at(cell_in(column, cell.y)) == EMPTY;
}

// A thread takes half the height of one z.
@compute @workgroup_size(CHUNK_SIDE, 2)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let lowest = airy_chunks.items[group.x] * CHUNK_SIDE + vec3i(0, 16 * i32(thread.y), i32(thread.x));
    let first = row_index(lowest);
    let gases = flag(tick.wind.gas_chance, RESTLESS);
    var layers = 0u;
    for (var y = 0u; y < 16u; y++) {
        let flags = row_flags[first + y * NEXT_LAYER];
        layers |= flag(flags.fell | (flags.holds & gases), 1u << y);
    }
    for (; layers != 0u; layers = without_lowest_bit(layers)) {
        let origin = lowest + vec3i(0, i32(firstTrailingBit(layers)), 0);
        let index = row_index(origin);
        let row = load_row(index);
        var going = 0u;
        var left = flag(gases, drifts(row)) | ((is_powder(row) | floats(row)) & row_flags[index].fell & ~aloft_in(index));
        for (; left != 0u; left = without_lowest_bit(left)) {
            let x = firstTrailingBit(left);
            going |= u32(is_blown(origin + vec3i(i32(x), 0, 0), code_in(row, x))) << x;
        }
        if going != 0u { push_airborne_rows(vec2u(number_of(origin), going)); }
    }
}
