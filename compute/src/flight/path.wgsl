// The cells along a straight line, each sharing a face with the last, so that no wall is too thin to be met.

import package::flight::flyers::PLACE_UNIT;

struct Path {
    cell: vec3i,
    stride: vec3i,
    // Along each axis: the line's length, how far it is to the next face, and how many faces are left.
    length: vec3i,
    to_face: vec3i,
    faces: vec3i,
}

// Between two places that are at most 128 cells apart, in PLACE_UNITs.
fn path_between(start: vec3i, end: vec3i) -> Path {
    let within = start & vec3i(PLACE_UNIT - 1);
    let to_face = select(2 * within + 1, 2 * (PLACE_UNIT - within) - 1, end > start);
    return Path(cell_holding(start), sign(end - start), abs(end - start), to_face, abs(cell_holding(end) - cell_holding(start)));
}

fn cell_holding(place: vec3i) -> vec3i { return place >> vec3u(countTrailingZeros(u32(PLACE_UNIT))); }

fn has_ended(path: Path) -> bool { return all(path.faces == vec3i(0)); }

// 1 along the axis whose face comes next.
fn next_axis(path: Path) -> vec3i {
    let is_x = is_sooner(path, 0, 1) && is_sooner(path, 0, 2);
    let is_y = !is_x && is_sooner(path, 1, 2);
    return vec3i(vec3<bool>(is_x, is_y, !is_x && !is_y));
}

fn is_sooner(path: Path, a: i32, b: i32) -> bool {
    let is_nearer = u32(path.to_face[a]) * u32(path.length[b]) < u32(path.to_face[b]) * u32(path.length[a]);
    return path.faces[a] != 0 && (path.faces[b] == 0 || is_nearer);
}

fn next_cell(path: Path, axis: vec3i) -> vec3i {
    let cell = path.cell;
    let stride = path.stride;
    return cell + axis * stride;
}

fn advanced(path: Path, axis: vec3i) -> Path {
    let to_face = path.to_face;
    let faces = path.faces;
    return Path(next_cell(path, axis), path.stride, path.length, to_face + axis * (2 * PLACE_UNIT), faces - axis);
}
