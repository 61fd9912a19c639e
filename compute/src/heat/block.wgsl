// The lower or upper half of a block of 4x4x4 cells, as one row: cell (x, y, z) is bit x + 4z + 16y.
// Its four octants are the components of a vector, x first.

import package::grid::cells::row_at;
import package::grid::row::{Row, mix_rows, shifted_down, shifted_up};

const FIRST_OCTANT = 0x00330033u;
const OCTANT_STARTS = vec4u(0u, 2u, 8u, 10u);

fn load_half(origin: vec3i) -> Row {
    var cells = Row();
    var x = origin.x;
    var line = 0u;
    // A shifted block can begin in one row and end in the next.
    loop {
        let column = u32(x - origin.x);
        let row = row_at(vec3i(x, origin.y + i32(line / 4u), origin.z + i32(line % 4u)));
        let moved = shifted_up(shifted_down(row, u32(x & 31)), 4u * line + column);
        cells = mix_rows(cells, moved, ((0xfu << column) & 0xfu) << (4u * line));
        line = (line + 1u) % 8u;
        x += select(0, 2, line == 0u);
        continuing { break if line == 0u && (x & 31) != 0; }
    }
    return cells;
}

fn place_of_bit(bit: u32) -> vec3i { return vec3i(vec3u(bit % 4u, bit / 16u, bit / 4u % 4u)); }

fn octant_of(bit: u32) -> u32 { return ((bit >> 1u) & 1u) | ((bit >> 2u) & 2u); }

// The cells that share an octant with this one.
fn octant_around(bit: u32) -> u32 { return FIRST_OCTANT << (bit & OCTANT_STARTS.w); }

fn by_octant(mask: u32) -> vec4u { return vec4u(mask) & (vec4u(FIRST_OCTANT) << OCTANT_STARTS); }

fn counts_of(mask: u32) -> vec4u { return countOneBits(by_octant(mask)); }

fn swapped(mask: u32, lower: u32, distance: u32) -> u32 { return ((mask >> distance) & lower) | ((mask & lower) << distance); }

// Each cell gets the bit of its neighbour within its octant, along each axis.
fn within_octants(mask: u32) -> vec3u {
    return vec3u(swapped(mask, 0x55555555u, 1u), swapped(mask, 0xffffu, 16u), swapped(mask, 0x0f0f0f0fu, 4u));
}

// The same for its neighbour in another octant of the block, if it has one. `other` is the other half's mask.
fn across_octants(mask: u32, other: u32, is_upper: bool) -> vec3u {
    return vec3u(swapped(mask, 0x22222222u, 1u), select(other << 16u, other >> 16u, is_upper), swapped(mask, 0x00f000f0u, 4u));
}

fn grown(mask: u32, open: u32) -> u32 {
    let around = within_octants(mask);
    return (mask | around.x | around.y | around.z) & open;
}

// The octants that a slanting wall cuts in two, whole.
fn split_octants(wall: u32) -> u32 {
    let open = by_octant(~wall);
    let seeds = open & (~open + 1u);
    let reached = grown(grown(grown(grown(seeds.x | seeds.y | seeds.z | seeds.w, ~wall), ~wall), ~wall), ~wall);
    let split = select(vec4u(0u), by_octant(0xffffffffu), by_octant(reached) != open);
    return split.x | split.y | split.z | split.w;
}
