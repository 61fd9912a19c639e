// From Rust: solid_to_count.

import package::faces::candidates::is_mixed;
import package::faces::masks::{MASK_WORDS, TRANSPOSED_MASKS};
import package::faces::square::{Square, pushed, transposed};

var<storage, read_write> opaque_masks: array<vec4u>;

// A mixed chunk always has a solid face, so none is missed.
@compute @workgroup_size(32)
fn transpose_masks(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) y: u32) {
    let chunk = solid_to_count.items[group.x];
    if !is_mixed(chunk) { return; }
    let first = (chunk * MASK_WORDS + y * 32u) / 4u;
    var square = Square();
    for (var item = first; item < first + 8u; item++) { square = pushed(square, opaque_masks[item]); }
    square = transposed(square);
    for (var item = first; item < first + 8u; item++) {
        opaque_masks[item + TRANSPOSED_MASKS / 4u] = square[0];
        square = pushed(square, vec4u(0u));
    }
}
