// From Rust: Swap, LIST_GROUP_SIZE, has_item, item_of.

import package::grid::addressing::cell_numbered;
import package::grid::cells::{change_cell, code_at};
import package::grid::dirty::mark_dirty;
import package::sim::tick::tick;
import package::slump::claims::redeem;

fn swap_places(donor: vec3i, receiver: vec3i) {
    let powder = code_at(donor);
    let lighter = code_at(receiver);
    change_cell(donor, powder, lighter);
    change_cell(receiver, lighter, powder);
    mark_dirty(donor, donor);
    mark_dirty(receiver, receiver);
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let swap = item_of(thread);
    var donor = cell_numbered(swap.donor);
    var receiver = cell_numbered(swap.receiver);
    var left = abs(swap.length);
    loop {
        if redeem(donor, receiver) { swap_places(donor, receiver); }
        donor.y--;
        receiver += tick.slump_axis * sign(swap.length);
        left--;
        continuing { break if left <= 0; }
    }
}
