// From Rust: Request, GROUP_SIZE, WORD_CELLS, lacks_low_bit, lacks_high_bit.

import package::grid::addressing::row_index;
import package::grid::cells::load_row;

var<storage, read> request: Request;
var<storage, read_write> phases: array<u32>;

// Moves each of the low 16 bits to twice its place.
fn spread(mask: u32) -> u32 {
    var bits = mask & 0xffffu;
    bits = (bits | (bits << 8u)) & 0x00ff00ffu;
    bits = (bits | (bits << 4u)) & 0x0f0f0f0fu;
    bits = (bits | (bits << 2u)) & 0x33333333u;
    return (bits | (bits << 1u)) & 0x55555555u;
}

@compute @workgroup_size(GROUP_SIZE)
fn sample_ground(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= request.word_count { return; }
    let word = request.first_word + thread.x;
    let words_in_line = request.size.x / WORD_CELLS;
    let line = word / words_in_line;
    let cell = request.min + vec3u(word % words_in_line * WORD_CELLS, line / request.size.z, line % request.size.z);

    let row = load_row(row_index(vec3i(cell)));
    let low_bits = ~lacks_low_bit(row);
    let high_bits = ~lacks_high_bit(row);
    let half = cell.x & WORD_CELLS;
    phases[thread.x] = spread(low_bits >> half) | (spread(high_bits >> half) << 1u);
}
