// Each body is a tree of its strata, whose root is the first of them.

// A stratum's parent in its body's tree, and one bin of some body's histogram of keys.
struct Node { parent: atomic<u32>, weight: atomic<u32>, latest: atomic<u32> }

var<storage, read_write> nodes: array<Node>;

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
