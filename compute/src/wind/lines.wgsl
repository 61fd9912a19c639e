// Slanting lines that take one column from each step along the wind's heading. They wrap around the
// world's edges, and between them have every column once.

import package::flow::fixed::ONE;
import package::grid::addressing::grid;
import package::sim::tick::tick;

// How many steps a line has, and how many lines there are.
fn line_counts() -> vec2i { return vec2i(select(grid.size.zx, grid.size.xz, tick.wind.heading.x != 0)); }

// A place across the lines, in fixed point, moved on by one step.
fn slanted(across: i32, slant: i32) -> i32 {
    let width = line_counts().y * ONE;
    let moved = across + clamp(slant, -width, width);
    return moved + select(0, width, moved < 0) - select(0, width, moved >= width);
}

fn column_on_line(step: i32, across: i32) -> vec2i {
    let heading = tick.wind.heading;
    let place = vec2i(select(step, line_counts().x - 1 - step, heading.x + heading.y < 0), across >> 16u);
    return select(place.yx, place, heading.x != 0);
}
