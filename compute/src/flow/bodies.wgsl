// A body is the strata of one liquid that windows join. Its name is that of its first stratum.
//
// Each stratum asks for the whole cells that would bring it nearest to its smooth level. What a body's
// strata ask for in all is its surplus, and those that mind least then give way, until it is exactly 0.
// From Rust: Bid.

import package::flow::fixed::{ONE, scaled};

// A stratum's parent in its body's tree, and one bin of some body's histogram of keys.
struct Node { parent: atomic<u32>, weight: atomic<u32>, latest: atomic<u32> }

// Sums and maxima over a body, all zero at first.
struct Body {
    surplus: atomic<i32>,
    // How many could give a cell more than they ask to, and how many could take one more.
    givers: atomic<u32>,
    takers: atomic<u32>,
    // Of those under no pressure: how many, their `extra` in coarse units, and their highest head.
    open: atomic<i32>,
    extra: atomic<i32>,
    surface: atomic<i32>,
    // The highest head of all, and how far the lowest is under NO_HEAD.
    highest: atomic<i32>,
    lowest: atomic<i32>,
    unrest: atomic<u32>,
    // BUSY, DRAINS and WETTED if any stratum is, MAY_MOVE, and a low bit for each level that its top cells have.
    flags: atomic<u32>,
    // The greatest x and z of its strata, and how far the least are under LONGEST_SIDE.
    bounds: array<atomic<i32>, 4>,
    // Its bins, the one in which the surplus runs out, and how much is left for that one.
    first_bin: atomic<u32>,
    bins: atomic<u32>,
    cut: atomic<u32>,
    left: atomic<u32>,
}

// It has an open surface, or shares a gap. One liquid that fills a closed vessel can only ring.
const MAY_MOVE = 1u << 4u;

const NO_HEAD = 0x7fffffff;
const LONGEST_SIDE = 0x10000;

var<storage, read_write> nodes: array<Node>;
var<storage, read_write> bodies: array<Body>;

// A cell's liking for where it is.
const STICKINESS = ONE / 8;

// The name of a stratum's body, so far. It shortens the path as it goes.
fn root_of(stratum: u32) -> u32 {
    var at = stratum;
    var parent = atomicLoad(&nodes[at].parent);
    loop {
        let grandparent = atomicLoad(&nodes[parent].parent);
        if grandparent != parent { atomicMin(&nodes[at].parent, grandparent); }
        at = parent;
        parent = grandparent;
        continuing { break if parent == at; }
    }
    return at;
}

fn bin_of(key: u32, body: u32) -> u32 {
    return atomicLoad(&bodies[body].first_bin) + u32(scaled(i32(atomicLoad(&bodies[body].bins)), i32(key >> 16u)));
}
