import package::flight::flyers::{FLYER_COUNT, GROUP_SIZE, flyer_in, flyers_word, mark_aloft};
import package::grid::addressing::is_inside;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= flyers_word(FLYER_COUNT) { return; }
    let cell = flyer_in(thread.x).cell;
    if is_inside(cell) { _ = mark_aloft(cell); }
}
