// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::flow::downpipes::hold_back;
import package::flow::jets::{claim_of, flow_state, jet_claims, jet_from, stake, strata};
import package::sim::tick::tick;

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let lip = item_of(thread);
    hold_back(strata[lip], flow_state[lip]);
    atomicStore(&jet_claims.tick_index, tick.index);
    atomicStore(&jet_claims.salt, tick.salt);
    for (var side = 0u; side < 4u; side++) {
        let jet = jet_from(lip, side);
        for (var nth = 0; nth < jet.claims; nth++) { stake(claim_of(jet, nth)); }
    }
}
