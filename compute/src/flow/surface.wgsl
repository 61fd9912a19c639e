// The highest moving liquid of each column. A word has its height over its velocity, so the greatest is kept.

import package::bits::highest_bit;
import package::fixed::{CELL_A_TICK, signed_as};
import package::flow::tiles::column_index;
import package::grid::addressing::grid;

@if(!writes_surfaces) var<storage, read> flow_surfaces: array<u32>;
@if(writes_surfaces) var<storage, read_write> flow_surfaces: array<atomic<u32>>;

// Its smooth top, of which a cell is ONE, and its velocity along x and z, in CELL_A_TICK.
struct Surface { height: i32, velocity: vec2i }

const SLOWEST = u32(CELL_A_TICK) / 512u;

// A speed is eight bits: a sign, and a float with four bits of fraction, so that a creep shows too.
fn pack_speed(speed: i32) -> u32 {
    let size = u32(abs(speed)) / SLOWEST;
    let exponent = highest_bit(size | 16u) - 4u;
    return min((exponent << 4u) + (size >> exponent), 127u) | select(0u, 128u, speed < 0);
}

fn unpack_speed(bits: u32) -> i32 {
    let exponent = max(bits % 128u / 16u, 1u) - 1u;
    return signed_as(i32(((bits % 128u - (exponent << 4u)) << exponent) * SLOWEST), -i32(bits & 128u));
}

// A height has sixteen bits for the world's: 1/128 of a cell in one of 512.
fn height_shift() -> u32 { return 32u - countLeadingZeros(grid.size.y - 1u); }

// All zero where the column is dry, or its liquid is at rest.
@if(!writes_surfaces)
fn surface_over(column: vec2i) -> Surface {
    let word = flow_surfaces[column_index(column)];
    return Surface(i32((word >> 16u) << height_shift()), vec2i(unpack_speed(word), unpack_speed(word >> 8u)));
}

@if(writes_surfaces)
fn clear_surface(index: u32) { atomicStore(&flow_surfaces[index], 0u); }

@if(writes_surfaces)
fn raise_surface(column: vec2i, surface: Surface) {
    let speeds = vec2u(pack_speed(surface.velocity.x), pack_speed(surface.velocity.y));
    let height = min(u32(surface.height) >> height_shift(), 0xffffu);
    atomicMax(&flow_surfaces[column_index(column)], (height << 16u) | (speeds.y << 8u) | speeds.x);
}
