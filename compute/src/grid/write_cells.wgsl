// Threads share rows here, so each flips only the bits of the cells that are its own.

@group(0) @binding(auto) var<storage, read_write> cells: array<atomic<u32>>;

fn load_planes(at: u32) -> vec4u {
    return vec4u(
        atomicLoad(&cells[at]), atomicLoad(&cells[at + 1u]),
        atomicLoad(&cells[at + 2u]), atomicLoad(&cells[at + 3u]),
    );
}

fn load_row(index: u32) -> Row { return Row(load_planes(index * 8u), load_planes(index * 8u + 4u)); }

// Follow it with `touch`.
fn change_cell(cell: vec3i, old_code: u32, new_code: u32) {
    let planes = row_index(cell) * 8u;
    for (var flips = old_code ^ new_code; flips != 0u; flips &= flips - 1u) {
        atomicXor(&cells[planes + firstTrailingBit(flips)], 1u << u32(cell.x & 31));
    }
}
