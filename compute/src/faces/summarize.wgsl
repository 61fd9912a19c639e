// From Rust: changed_chunks, THREADS, CONTENTS_WORDS, OPAQUE_FIELD, WAS_OPAQUE_FIELD, CLEAR_FIELD, CLASSES_FIELD, GAS_FIELD.

import package::bits::union_of;
import package::faces::layer::{is_clear, is_opaque};
import package::faces::masks::MASK_WORDS;
import package::grid::addressing::{CHUNK_ROWS, place_of_row};
import package::grid::cells::load_row;
import package::grid::row::{ALL, Row, class_summary};

var<storage, read_write> opaque_masks: array<vec4u>;
// Each `Contents` as words.
var<storage, read_write> contents: array<atomic<u32>>;

// The slices in which four rows along `z`, from `first` on, have a bit set.
fn slices_of(rows: vec4u, first: vec3u) -> vec3u {
    let along_z = union_of(select(vec4u(0u), vec4u(1u, 2u, 4u, 8u), rows != vec4u(0u)));
    return vec3u(union_of(rows), vec2u(min(along_z, 1u), along_z) << first.yz);
}

fn has_faces(row: Row) -> u32 { return is_opaque(row) | is_clear(row); }

fn are_gas(row: u32) -> bool {
    return (has_faces(load_row(row)) | has_faces(load_row(row + 1u))
        | has_faces(load_row(row + 2u)) | has_faces(load_row(row + 3u))) == 0u;
}

fn report(chunk: u32, field: u32, slices: vec3u) {
    if slices.x == 0u { return; }
    atomicOr(&contents[chunk * CONTENTS_WORDS + field], slices.x);
    atomicOr(&contents[chunk * CONTENTS_WORDS + field + 1u], slices.y);
    atomicOr(&contents[chunk * CONTENTS_WORDS + field + 2u], slices.z);
}

@compute @workgroup_size(THREADS)
fn summarize_chunks(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let chunk = changed_chunks.items[group.x];
    // A CPU runs eight threads at once. With a page of memory each, it reads twice as fast.
    let start = chunk * CHUNK_ROWS + (thread % 8u) * (CHUNK_ROWS / 8u) + (thread / 8u) * (CHUNK_ROWS / THREADS);
    let end = start + CHUNK_ROWS / THREADS;
    let was_opaque = atomicLoad(&contents[chunk * CONTENTS_WORDS + WAS_OPAQUE_FIELD]);
    var with_opaque = vec3u(0u);
    var with_gas = vec3u(0u);
    var with_clear = vec3u(0u);
    var classes = 0u;
    var row = start;
    // Most of a world is sky, whose masks are zeros already.
    for (; was_opaque == 0u && row < end && are_gas(row); row += 4u) {
        with_gas |= slices_of(vec4u(ALL), place_of_row(row));
    }
    for (; row < end; row += 4u) {
        let a = load_row(row);
        let b = load_row(row + 1u);
        let c = load_row(row + 2u);
        let d = load_row(row + 3u);
        let first = place_of_row(row);
        let opaque = vec4u(is_opaque(a), is_opaque(b), is_opaque(c), is_opaque(d));
        let clear = vec4u(is_clear(a), is_clear(b), is_clear(c), is_clear(d));
        opaque_masks[(chunk * MASK_WORDS + first.y * 32u + first.z) / 4u] = opaque;
        with_opaque |= slices_of(opaque, first);
        with_clear |= slices_of(clear, first);
        with_gas |= slices_of(~(opaque | clear), first);
        classes |= class_summary(a, clear.x) | class_summary(b, clear.y) | class_summary(c, clear.z) | class_summary(d, clear.w);
    }
    report(chunk, OPAQUE_FIELD, with_opaque);
    report(chunk, GAS_FIELD, with_gas);
    report(chunk, CLEAR_FIELD, with_clear);
    if classes != 0u { atomicOr(&contents[chunk * CONTENTS_WORDS + CLASSES_FIELD], classes); }
}
