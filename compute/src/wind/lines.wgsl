// Slanting lines that take one column from each step along a heading. They wrap around the world's
// edges, and between them have every column once.

import package::fixed::ONE;
import package::grid::addressing::grid;

struct Lines { heading: vec2i, slant: i32, steps: i32, count: i32 }

fn lines_along(heading: vec2i, slant: i32) -> Lines {
    let counts = vec2i(select(grid.size.zx, grid.size.xz, heading.x != 0));
    return Lines(heading, clamp(slant, -counts.y * ONE, counts.y * ONE), counts.x, counts.y);
}

// A place across the lines, in fixed point, moved on by one step.
fn slanted(lines: Lines, across: i32) -> i32 {
    let width = lines.count * ONE;
    let moved = across + lines.slant;
    return moved + select(0, width, moved < 0) - select(0, width, moved >= width);
}

fn column_on_line(lines: Lines, step: i32, across: i32) -> vec2i {
    let heading = lines.heading;
    let place = vec2i(select(step, lines.steps - 1 - step, heading.x + heading.y < 0), across >> 16u);
    return select(place.yx, place, heading.x != 0);
}
