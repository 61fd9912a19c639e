// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::grid::addressing::{UP, has_bit};
import package::grid::cells::{code_at, row_at};
import package::grid::row::{heavier, row_of, same_class};
import package::materials::phases::{is_gas, is_liquid, slides};
import package::powder::hops::{LANDING, claim, hops, proposal_of, word_of};

// The most grains in a hop.
const MOST_GRAINS = 8;

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let proposal = proposal_of(item_of(thread));
    let grain = proposal.grain;
    let goal = proposal.goal;
    var lowest = goal;

    // Half of what the slope is too steep by goes, so the two columns end up at rest with each other.
    let medium = row_of(code_at(lowest));
    var depth = 0;
    var count = 1;
    var is_deeper = false;
    loop {
        is_deeper = has_bit(same_class(row_at(lowest - UP), medium), lowest);
        depth += i32(is_deeper);
        lowest.y -= i32(is_deeper);
        // The last few go one by one, since a ledge may hold them back.
        let next = row_at(grain - count * UP);
        let is_deep = slides(row_at(vec3i(grain.x, goal.y - count, grain.z)));
        count += i32(2 * count <= depth && has_bit(slides(next) & heavier(next, medium) & is_deep, grain));
        continuing { break if !is_deeper || depth == 2 * MOST_GRAINS - 1; }
    }

    // A dry grain drops onto a liquid, since trading places would put some of that up on the pile.
    if is_liquid(medium) != 0u && has_bit(is_gas(row_at(grain + UP)), grain) {
        var cell = goal;
        loop {
            cell.y++;
            continuing { break if cell.y >= grain.y || has_bit(is_gas(row_at(cell)), cell); }
        }
        lowest = select(lowest, cell, cell.y < grain.y);
        count = 1;
    }

    atomicStore(&hops[word_of(grain.xz, LANDING)], u32(lowest.y | (count << 16u)));
    claim(grain.xz, lowest.xz);
}
