import package::flight::flyers::{
    Flyer, GROUP_SIZE, MIDDLE, PLACE_UNIT, mark_aloft, pack_flyer, push_flyer, unmark_aloft, unpack_flyer,
};
import package::flight::moves::{CALLED_OFF, FLIES_ON, has_won, is_on_roll, load_move};
import package::grid::addressing::cell_numbered;
import package::grid::cells::flip_cell;
import package::grid::dirty::mark_dirty;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !is_on_roll(thread.x) { return; }
    let step = load_move(thread.x);
    if step.outcome == CALLED_OFF { return; }
    let flyer = unpack_flyer(step.flyer);
    let cell = flyer.cell;
    let goal = cell_numbered(step.goal);
    var now_in = cell;
    if any(goal != cell) && has_won(cell, goal) {
        flip_cell(cell, step.flips);
        flip_cell(goal, step.flips);
        now_in = goal;
    }
    // One that was beaten to its landing place tries again from where it is.
    let flies_on = step.outcome == FLIES_ON || any(now_in != goal);
    unmark_aloft(cell);
    if flies_on {
        let lead = flyer.place;
        let place = select(MIDDLE, lead + (cell - now_in) * PLACE_UNIT, step.outcome == FLIES_ON);
        _ = mark_aloft(now_in);
        _ = push_flyer(pack_flyer(Flyer(now_in, place, flyer.velocity, false)));
    }
    mark_dirty(min(cell, now_in), max(cell, now_in));
}
