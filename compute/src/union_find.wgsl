// Labels of connected things, by union-find with no locks.
// A tree's shape depends on the order of threads, but its root is always its lowest node.

// The two words after the parent are for the passes' own tallies.
struct Node { parent: atomic<u32>, weight: atomic<u32>, latest: atomic<u32> }

var<storage, read_write> nodes: array<Node>;

// The root of a node's tree, so far. It shortens the path as it goes.
fn root_of(node: u32) -> u32 {
    var at = node;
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

// Hangs the later root under the earlier. If another thread got there first, its parent is joined instead.
fn unite(first: u32, second: u32) {
    var ends = vec2u(first, second);
    loop {
        let roots = vec2u(root_of(ends.x), root_of(ends.y));
        ends = vec2u(min(roots.x, roots.y));
        let later = max(roots.x, roots.y);
        if later != ends.x {
            let parent = atomicMin(&nodes[later].parent, ends.x);
            ends.y = select(parent, ends.x, parent == later);
        }
        continuing { break if ends.x == ends.y; }
    }
}
