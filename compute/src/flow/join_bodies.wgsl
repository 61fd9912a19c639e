// From Rust: LIST_GROUP_SIZE, has_item, slot_of, stratum_of.

import package::flow::records::StoredRecord;
import package::flow::strata::{JOINS, OWNS, Stratum, StratumState};
import package::flow::tiles::FIRST_BITS;
import package::union_find::{nodes, unite};
import package::grid::row::ALL;

var<storage, read> strata: array<Stratum>;
var<storage, read> flow_state: array<StratumState>;
var<storage, read_write> bodies: array<StoredRecord>;

// Its lowest windows that join, where they are its own. The rest are their other ends'.
fn joined_to(at: u32) -> vec4u {
    let status = flow_state[at].motion.status;
    let sides = vec4u((status / JOINS) & (status / OWNS)) & vec4u(1u, 2u, 4u, 8u);
    return select(vec4u(at), strata[at].links % (1u << FIRST_BITS), sides != vec4u(0u));
}

fn least_of(names: vec4u) -> u32 { return min(min(names.x, names.y), min(names.z, names.w)); }

// Each stratum starts under its first neighbour, which needs no atomics and is most of the work.
@compute @workgroup_size(LIST_GROUP_SIZE)
fn seed_bodies(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let at = stratum_of(slot_of(thread));
    let parent = min(least_of(joined_to(at)), at);
    atomicStore(&nodes[at].parent, parent);
    atomicStore(&nodes[at].weight, 0u);
    atomicStore(&nodes[at].latest, 0u);
    if parent == at { bodies[at] = StoredRecord(); }
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let at = stratum_of(slot_of(thread));
    var others = joined_to(at);
    let seeded = min(least_of(others), at);
    others = select(others, vec4u(ALL), (others == vec4u(at)) | (others == vec4u(seeded)));
    var other = least_of(others);
    if other == ALL { return; }
    loop {
        unite(at, other);
        others = select(others, vec4u(ALL), others == vec4u(other));
        other = least_of(others);
        continuing { break if other == ALL; }
    }
}
