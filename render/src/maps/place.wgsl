// From Rust: GROUP_SIZE.

import package::common::looks::{glow_of, looks};
import package::common::scene::scene;
import package::common::walk::cells_between;
import package::maps::kinds::is_glowing;
import package::maps::probes::{
    HAS_OPEN_TOP, HAS_ROOM, IS_EMPTY, IS_UNROOFED, PLACE_SHIFTS, Probe, block_of_probe, is_unblocked, probe_count,
};
import package::maps::read::{masks, summaries};
import zandbak_compute::bits::{flag, highest_bit};
import zandbak_compute::faces::sides::step_to;
import zandbak_compute::grid::addressing::{chunk_index, chunk_of, is_stored, row_index};
import zandbak_compute::grid::cells::{code_at, row_at};
import zandbak_compute::grid::row::ALL;

var<storage, read_write> probes: array<Probe>;

fn massive_in(cell: vec3i) -> u32 {
    return masks[select(0u, row_index(cell), is_stored(cell))].massive & select(0u, ALL, is_stored(cell));
}

fn glowing_in(cell: vec3i) -> u32 { return is_glowing(row_at(cell)); }

// The cells of a row that glow, or touch one that does.
fn near_glow(cell: vec3i) -> u32 {
    let own = glowing_in(cell);
    let before = glowing_in(cell - vec3i(32, 0, 0));
    let after = glowing_in(cell + vec3i(32, 0, 0));
    return own | (own << 1u) | (own >> 1u) | (before >> 31u) | (after << 31u)
        | glowing_in(cell - vec3i(0, 1, 0)) | glowing_in(cell + vec3i(0, 1, 0))
        | glowing_in(cell - vec3i(0, 0, 1)) | glowing_in(cell + vec3i(0, 0, 1));
}

// A block's cells, as its low corner, its side, and their mask in each of its rows.
struct Block { low: vec3i, side: i32, mask: u32 }

fn row_in(block: Block, row: i32) -> vec3i {
    let low = block.low;
    return low + vec3i(0, row / block.side, row % block.side);
}

fn cell_in(row: vec3i, bit: u32) -> vec3i { return vec3i((row.x & ~31) + i32(bit), row.yz); }

// The cells that let light through: their flags, and roughly their middle.
struct Room { middle: vec3f, flags: u32 }

fn room_in(block: Block) -> Room {
    var sum = vec4f();
    var roofed = 0u;
    var in_top = 0u;
    for (var row = 0; row < block.side * block.side; row++) {
        let cell = row_in(block, row);
        let free = ~massive_in(cell) & block.mask;
        let x = f32(cell.x & ~31) + f32(firstTrailingBit(free) + highest_bit(free)) / 2.0;
        sum += vec4f(x, vec2f(cell.yz), 1.0) * f32(countOneBits(free));
        roofed |= free & massive_in(cell + vec3i(0, 1, 0));
        in_top |= select(0u, free ^ block.mask, row / block.side == block.side - 1);
    }
    let flags = flag(u32(sum.w), HAS_ROOM) | flag(u32(i32(sum.w) == block.side * block.side * block.side), IS_EMPTY)
        | flag(u32(roofed == 0u), IS_UNROOFED) | flag(u32(in_top == 0u), HAS_OPEN_TOP);
    return Room(sum.xyz / max(sum.w, 1.0), flags);
}

fn free_cell_nearest(block: Block, room: Room) -> vec3i {
    let wanted = vec3i(room.middle + 0.5);
    var best = wanted;
    var least_apart = select(0, 1 << 20u, (room.flags & (HAS_ROOM | IS_EMPTY)) == HAS_ROOM);
    for (var row = 0; row < block.side * block.side && least_apart > 0; row++) {
        let cell = row_in(block, row);
        let free = ~massive_in(cell) & block.mask;
        let onward = free & (ALL << u32(wanted.x & 31));
        let found = cell_in(cell, select(highest_bit(free), firstTrailingBit(onward), onward != 0u) & 31u);
        let apart = dot(found - wanted, found - wanted);
        if free != 0u && apart < least_apart {
            best = found;
            least_apart = apart;
        }
    }
    return best;
}

// The free cells that glow or touch a glow: the highest, and in `w` how many. What is buried has none.
fn lit_cells(block: Block) -> vec4i {
    var may_be_lit = false;
    for (var side = 0u; side < 6u; side++) {
        let low = block.low;
        let beside = low + step_to(side) * block.side;
        may_be_lit |= summaries[chunk_index(chunk_of(select(low, beside, is_stored(beside))))].glows != 0u;
    }
    var found = vec4i();
    for (var row = 0; row < block.side * block.side && may_be_lit; row++) {
        let cell = row_in(block, row);
        let lit = near_glow(cell) & ~massive_in(cell) & block.mask;
        found = select(found, vec4i(cell_in(cell, firstTrailingBit(lit) & 31u), found.w + i32(countOneBits(lit))), lit != 0u);
    }
    return found;
}

// The light of what glows in a cell or, failing that, beside it.
fn glow_at(cell: vec3i) -> vec3f {
    var light = glow_of(looks[code_at(cell)]);
    for (var side = 0u; side < 6u && all(light == vec3f()); side++) {
        light = glow_of(looks[code_at(cell + step_to(side))]);
    }
    return light;
}

@compute @workgroup_size(GROUP_SIZE)
fn place_probes(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= probe_count() { return; }
    let side = i32(scene.lamp_block);
    let low = block_of_probe(thread.x) * side;
    if summaries[chunk_index(chunk_of(low))].has_probes != 0u { return; }
    let block = Block(low, side, cells_between(low.x, low.x + side - 1));
    let room = room_in(block);
    let lit = lit_cells(block);
    let middle = free_cell_nearest(block, room);
    // A probe shines for its block, so it must be on the same side of any wall as what glows.
    let cell = select(lit.xyz, middle, is_unblocked(vec3f(middle) + 0.5, vec3f(lit.xyz) + 0.5, lit.w > 0));
    let place = (vec3u(cell - low) & vec3u(15u)) << PLACE_SHIFTS;
    // Cells hide each other's light, so a block shines by less than its count.
    let strength = f32(lit.w) * inverseSqrt(f32(lit.w) + scene.lamp_block) * scene.lamp_block / 32.0;
    probes[thread.x] = Probe(glow_at(lit.xyz) * strength, place.x | place.y | place.z | room.flags);
}
