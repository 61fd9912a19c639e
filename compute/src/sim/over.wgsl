// From Rust: TAG_VECTORS.

import package::grid::row::{EMPTY, Row, code_in, row_of, same_class};

// A uniform, since the passes that use it have no storage binding to spare.
var<uniform> tags: array<vec4u, TAG_VECTORS>;

fn tag_of(code: u32) -> u32 { return tags[code / 4u][code % 4u]; }

fn passes(tag: u32, over: vec3u) -> bool { return u32((tag & over.x) == over.y) != over.z; }

// The masked cells that `over` allows to be replaced. A class is all of one material and phase, so it
// takes a turn for each class in the row, and none for empty space.
fn replaceable(row: Row, mask: u32, over: vec3u) -> u32 {
    let empty = mask & same_class(row, row_of(EMPTY));
    var allowed = select(0u, empty, passes(tag_of(EMPTY), over));
    var left = mask & ~empty;
    while left != 0u {
        let code = code_in(row, firstTrailingBit(left));
        let alike = left & same_class(row, row_of(code));
        allowed |= select(0u, alike, passes(tag_of(code), over));
        left &= ~alike;
    }
    return allowed;
}
