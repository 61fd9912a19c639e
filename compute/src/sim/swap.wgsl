fn swap_places(donor: vec3i, receiver: vec3i) {
    let liquid = code_at(donor);
    let lighter = code_at(receiver);
    change_cell(donor, liquid, lighter);
    change_cell(receiver, lighter, liquid);
    touch(donor, donor);
    touch(receiver, receiver);
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let swap = item_of(thread);
    var donor = cell_with_address(swap.donor);
    var receiver = cell_with_address(swap.receiver);
    var left = abs(swap.length);
    loop {
        if redeem(donor, receiver) { swap_places(donor, receiver); }
        donor.y--;
        receiver += clock.spill_axis * sign(swap.length);
        left--;
        continuing { break if left <= 0; }
    }
}
