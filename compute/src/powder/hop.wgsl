// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::bits::halves_of;
import package::grid::addressing::UP;
import package::grid::cells::swap_cells;
import package::grid::dirty::mark_dirty;
import package::powder::hops::{LANDING, PROPOSAL, hops, proposal_of, redeem, word_of};

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let proposal = proposal_of(item_of(thread));
    let highest = proposal.grain;
    let goal = proposal.goal;
    atomicStore(&hops[word_of(highest.xz, PROPOSAL)], 0u);
    if !redeem(highest.xz, goal.xz) { return; }

    let landing = vec2i(halves_of(atomicLoad(&hops[word_of(highest.xz, LANDING)])));
    let lowest = vec3i(goal.x, landing.x, goal.z);
    var moved = 0;
    loop {
        swap_cells(highest - moved * UP, lowest + moved * UP);
        moved++;
        continuing { break if moved == landing.y; }
    }
    mark_dirty(highest - (moved - 1) * UP, highest);
    mark_dirty(lowest, lowest + (moved - 1) * UP);
}
