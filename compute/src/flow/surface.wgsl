// The highest moving liquid of each column. A word has its height over its velocity, so the greatest is kept.

import package::flow::fixed::CELL_A_TICK;
import package::flow::tiles::column_index;
import package::grid::addressing::grid;

@if(!writes_surfaces) var<storage, read> flow_surfaces: array<u32>;
@if(writes_surfaces) var<storage, read_write> flow_surfaces: array<atomic<u32>>;

// Its smooth top, of which a cell is ONE, and its velocity along x and z, in CELL_A_TICK.
struct Surface { height: i32, velocity: vec2i }

const SPEED_STEP = CELL_A_TICK / 32;

// A height has sixteen bits for the world's: 1/128 of a cell in one of 512.
fn height_shift() -> u32 { return 32u - countLeadingZeros(grid.size.y - 1u); }

// All zero where the column is dry, or its liquid is at rest.
@if(!writes_surfaces)
fn surface_over(column: vec2i) -> Surface {
    let word = flow_surfaces[column_index(column)];
    return Surface(i32((word >> 16u) << height_shift()), (vec2i(vec2u(word << 24u, word << 16u)) >> vec2u(24u)) * SPEED_STEP);
}

@if(writes_surfaces)
fn clear_surface(index: u32) { atomicStore(&flow_surfaces[index], 0u); }

@if(writes_surfaces)
fn raise_surface(column: vec2i, surface: Surface) {
    let speeds = vec2u(clamp(surface.velocity / SPEED_STEP, vec2i(-127), vec2i(127))) & vec2u(0xffu);
    let height = min(u32(surface.height) >> height_shift(), 0xffffu);
    atomicMax(&flow_surfaces[column_index(column)], (height << 16u) | (speeds.y << 8u) | speeds.x);
}
