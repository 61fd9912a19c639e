// A see-through cell's faces depend on its neighbours' materials, so they come from the cells.

import package::faces::candidates::{candidates_of, contents};
import package::faces::layer::{is_clear, is_opaque, other_material};
import package::faces::mesh::CLEAR;
import package::faces::sides::{axis_of, step_to};
import package::faces::slice::{Slice, first_word, row_pitch};
import package::faces::square::{Square, pushed, transposed};
import package::grid::addressing::{CHUNK_SIDE, chunk_at, row_index};
import package::grid::cells::{load_row, row_at};
import package::grid::row::{neighbours_after, neighbours_before};

const LAYER = CLEAR;

// The side's faces, laid out as the opaque masks are.
var<workgroup> side_faces: array<u32, 1024>;

struct Sheet { first: u32, pitch: u32 }

fn shown_by_row(origin: vec3i, side: u32) -> u32 {
    let row = load_row(row_index(origin));
    var next = row_at(origin + step_to(side) * vec3i(CHUNK_SIDE, 1, 1));
    if side == 0u { next = neighbours_after(row, next); }
    if side == 1u { next = neighbours_before(next, row); }
    return is_clear(row) & ~is_opaque(next) & other_material(row, next);
}

// Here each thread finds the faces at one `y`, whichever slice it goes on to merge.
fn open(slice: Slice, beyond: u32) -> Sheet {
    let y = slice.at;
    let corner = chunk_at(slice.chunk) * CHUNK_SIDE + vec3i(0, i32(y), 0);
    let candidates = candidates_of(contents[slice.chunk], contents[beyond], CLEAR, slice.side);
    let heights = select(candidates.inner_rows | candidates.border_rows, candidates.slices, axis_of(slice.side).y);
    let depth = select(0, CHUNK_SIDE, candidates.slices != 0u && ((heights >> y) & 1u) != 0u);
    var square = Square();
    var four = vec4u(0u);
    for (var z = 0; z < depth; z++) {
        four = vec4u(four.yzw, shown_by_row(corner + vec3i(0, 0, z), slice.side));
        if z % 4 == 3 { square = pushed(square, four); }
    }
    if axis_of(slice.side).x { square = transposed(square); }
    for (var word = y * 32u; word < y * 32u + 32u; word += 4u) {
        side_faces[word] = square[0].x;
        side_faces[word + 1u] = square[0].y;
        side_faces[word + 2u] = square[0].z;
        side_faces[word + 3u] = square[0].w;
        square = pushed(square, vec4u(0u));
    }
    workgroupBarrier();
    return Sheet(first_word(slice.side, slice.at), row_pitch(slice.side));
}

fn faces_in(sheet: Sheet, row: u32) -> u32 { return side_faces[sheet.first + row * sheet.pitch]; }
