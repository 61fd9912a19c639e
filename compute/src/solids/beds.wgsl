// What a solid rests on. Powder bears it only by what that lies on in turn, so a box is not held up by
// the sand inside it, nor a tree by the snow on its branches.

import package::grid::addressing::{UP, is_inside};
import package::grid::cells::row_at;
import package::grid::row::{ALL, Row};
import package::materials::phases::is_powder;
import package::solids::matter::{is_anchor, is_rigid, is_structural, next_origin};
import package::solids::runs::{Touch, first_touch, is_bedrock, runs_at};
import package::solids::seams::seams_on;

// A walk down from some cells of a row, through powder. `landed` are those that have just reached a solid or the floor.
struct Descent { origin: vec3i, masks: vec2u }

fn descent_from(origin: vec3i, cells: u32) -> Descent { return Descent(origin + UP, vec2u(cells, 0u)); }

fn is_descending(descent: Descent) -> bool { return any(descent.masks != vec2u(0u)); }

// Goes on until some of the cells have landed on one run, or none is left.
fn next_bed(descent: ptr<function, Descent>) -> Touch {
    var origin = (*descent).origin;
    var sinking = (*descent).masks.x;
    var landed = (*descent).masks.y;
    while landed == 0u && sinking != 0u {
        origin.y--;
        let row = row_at(origin);
        landed = sinking & select(is_structural(row), ALL, origin.y < 0);
        sinking &= is_powder(row);
    }
    var touch = Touch();
    if landed != 0u { touch = first_touch(runs_at(origin), landed); }
    if origin.y < 0 { touch.cells = landed; }
    *descent = Descent(origin, vec2u(sinking, landed & ~touch.cells));
    return touch;
}

// The cells of a run that have powder or a seam on one side.
fn leaning_on(neighbours: Row, origin: vec3i, side: u32) -> u32 { return is_powder(neighbours) | seams_on(origin, side); }

// The cells of a row whose neighbour on one side is the floor, an anchor or bedrock.
fn anchored_on(origin: vec3i, side: u32, neighbours: Row) -> u32 {
    let next = next_origin(origin, side);
    if next.y < 0 { return ALL; }
    let in_next = select(select(ALL, 1u, side == 0u), 1u << 31u, side == 3u);
    return is_anchor(neighbours) | select(0u, in_next & is_rigid(neighbours), is_inside(next) && is_bedrock(next));
}
