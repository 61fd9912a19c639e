// Melting and freezing. Cells that are past their range have pulled their octant back, and so have taken
// heat or given it. They pay for that here: one cell of the octant is picked, and changes with eight times
// the chance that would make the heat come out right.


import package::grid::addressing::grid;
import package::grid::row::{EMPTY, row_of};
import package::heat::properties::{SHADED, body_of, changes_of, escapes};

// What a cell of `code` becomes in an octant at this stored temperature.
fn changed_code(code: u32, height: i32, temperature: i32, random: u32) -> u32 {
    if escapes(row_of(code)) != 0u && height == i32(grid.size.y) - 1 { return EMPTY; }
    let changes = changes_of(code);
    let range = body_of(code).range;
    let melts = temperature > changes.at.y;
    let excess = select(range.x - temperature, temperature - range.y, melts);
    let product = select(changes.products.x, changes.products.y, melts);
    let is_due = i32((random >> 2u) % select(changes.spans.x, changes.spans.y, melts)) < excess;
    let shaded = (product & ~SHADED) + select(0u, random & 3u, product >= SHADED);
    return select(code, shaded, is_due && (melts || temperature < changes.at.x));
}
