// A word for each column: the height of what lies open to the sky, that cell's threshold, and flags.
// From Rust: threshold_of.

import package::grid::addressing::grid;
import package::sim::tick::tick;

// It is a solid with air not far below, such as a tree's crown. The wind passes under it.
const ROOF = 1u << 28u;
const WET = 1u << 29u;

// The wind carries no sand up a step of so many cells.
const WALL = 16;

fn ground_word(height: i32, threshold: i32) -> u32 { return u32(height | (threshold << 16u)); }

fn height_in(ground: u32) -> i32 { return i32(ground & 0xffffu); }

fn threshold_in(ground: u32) -> i32 { return i32((ground >> 16u) & 0xfffu); }

fn is_lifted(threshold: i32) -> bool { return threshold != 0 && threshold < tick.wind.mean_speed; }

// A column up to a world's width past an edge comes back in at the other.
fn wrapped(column: vec2i) -> vec2i {
    let size = vec2i(grid.size.xz);
    return column + select(vec2i(0), size, column < vec2i(0)) - select(vec2i(0), size, column >= size);
}
