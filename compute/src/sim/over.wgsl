// From Rust: EMPTY.

import package::grid::row::{Row, code_in, row_of, same_class};

var<storage, read> tags: array<u32>;

fn passes(tag: u32, over: vec3u) -> bool { return u32((tag & over.x) == over.y) != over.z; }

// The masked cells that `over` allows to be replaced. A class is all of one material and phase, so it
// takes a turn for each class in the row, and none for empty space.
fn replaceable(row: Row, mask: u32, over: vec3u) -> u32 {
    let empty = mask & same_class(row, row_of(EMPTY));
    var allowed = select(0u, empty, passes(tags[EMPTY], over));
    var left = mask & ~empty;
    while left != 0u {
        let code = code_in(row, firstTrailingBit(left));
        let alike = left & same_class(row, row_of(code));
        allowed |= select(0u, alike, passes(tags[code], over));
        left &= ~alike;
    }
    return allowed;
}
