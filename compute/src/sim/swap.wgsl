@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let item = group.x * 1024u + group.y * 64u + thread;
    if item >= proposed_swaps.count { return; }
    let pair = proposed_swaps.items[item];
    if !redeem(pair) { return; }

    let donor = cell_with_address(pair.x);
    let receiver = cell_with_address(pair.y);
    let liquid = code_at(donor);
    let lighter = code_at(receiver);
    change_cell(donor, liquid, lighter);
    change_cell(receiver, lighter, liquid);
    touch(donor, donor);
    touch(receiver, receiver);
}
