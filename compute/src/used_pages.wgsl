// From Rust: GROUP_SIZE, PAGE_OCTETS.

import package::octet::{StoredOctet, unpack_octet};

var<storage, read> field: array<StoredOctet>;
var<storage, read_write> is_used: array<u32>;

// A workgroup takes a page.
@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    var bits = vec4u();
    for (var at = thread; at < PAGE_OCTETS; at += GROUP_SIZE) {
        let words = unpack_octet(field[group.x * PAGE_OCTETS + at]);
        bits |= words.low | words.high;
    }
    if any(bits != vec4u()) { is_used[group.x] = 1u; }
}
