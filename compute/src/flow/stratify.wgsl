// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::fixed::{CELL_A_TICK, ONE, fraction_of, halves, magnitude, scaled, signed_halves};
import package::flow::level::{COARSE_SPEED, pressure_in, velocity_of};
import package::flow::strata::{
    DEEP, EDDIES, FALSE_FLOOR, NARROWED, PRESSED, RIDES, SEALED, STEP_TICKS, Stratum, StratumState, UNREST, WAITS, WETTED,
    has, with_flag,
};
import package::random::hash;
import package::sim::tick::tick;

var<storage, read> strata: array<Stratum>;
var<storage, read_write> state: array<StratumState>;

const SWEEPING = CELL_A_TICK / 8;
// A thinner layer makes no interface.
const LEAST_LAYER = ONE / 4;
// A stratum whose cells were further than this from its depth would stand out as a spike.
const URGENT_NEED = 2 * ONE;

fn depth_of(at: u32) -> i32 { return halves(strata[at].base_and_cells).y * ONE + state[at].motion.extra; }

fn is_present(depth: i32, status: u32) -> bool { return depth > 0 || has(status, WETTED); }

fn density_at(at: u32) -> i32 { return halves(strata[at].density_and_traits).x; }

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let first = item_of(thread);
    let gap = strata[first];
    let end = first + u32(halves(gap.layer_and_layers).y) * gap.stride;

    var cells = 0;
    var depth = 0;
    var extra = 0;
    var net = 0;
    var present = 0u;
    var deepest = first;
    var greatest_depth = 0;
    var lightest = first;
    var greatest_density = 0;
    var current = vec2u(0u);
    var unrest = 0u;
    var neediest = first;
    var greatest_need = -1;
    for (var at = first; at < end; at += gap.stride) {
        let own = depth_of(at);
        cells += own - state[at].motion.extra;
        depth += max(own, 0);
        extra += state[at].motion.extra;
        net += state[at].motion.net;
        if is_present(own, state[at].motion.status) {
            let need = abs(state[at].motion.extra);
            if need > greatest_need { neediest = at; }
            greatest_need = max(greatest_need, need);
            present++;
        }
        if own > greatest_depth { deepest = at; }
        greatest_depth = max(greatest_depth, own);
        if own > 0 {
            lightest = at;
            unrest = max(unrest, state[at].motion.status & UNREST);
        }
        if own > 0 && greatest_density == 0 {
            greatest_density = density_at(at);
            current = state[at].level.carried;
        }
    }
    let vacancy = halves(gap.vacancy_and_stiffness).x * ONE;
    let is_pressed = has(state[first].motion.status, SEALED) || extra > vacancy;
    // Under pressure the liquids fill the gap exactly, and each is squeezed by the same share. But one that is
    // far lighter than the rest must give way first, or a swell in it would draw more in, and they would rattle.
    let filled = select(depth, cells + vacancy, is_pressed);
    let stiffness = halves(gap.vacancy_and_stiffness).y;
    let firmness = fraction_of(stiffness * density_at(end - gap.stride), 2 * max(greatest_density - density_at(lightest), 0));
    let yielded = clamp(scaled(depth - filled, ONE - firmness), 0, max(depth_of(lightest), 0));
    let narrowing = u32(filled > DEEP * ONE) + u32(filled > 2 * DEEP * ONE && present > 2u);
    // A swift current through a full gap takes the lighter liquids along, or their buoyancy would lead them up it.
    let sweeps = is_pressed && magnitude(vec2i(signed_halves(current.x).x, signed_halves(current.y).x)) > SWEEPING / COARSE_SPEED;
    let has_interface = is_pressed && depth - greatest_depth > LEAST_LAYER;

    // One liquid at a time deals cells in a gap, since each lifts those above it. Over a hole, the lowest cannot wait for luck.
    // Elsewhere the neediest has only every other step for sure, as it may need another to move first.
    let is_due = greatest_need > URGENT_NEED && !is_pressed && tick.index / u32(STEP_TICKS) % 2u == 1u;
    let is_urgent = is_due || has(gap.density_and_traits, FALSE_FLOOR);
    var turn = hash(gap.column ^ tick.salt) % max(present, 1u);
    var top = halves(gap.base_and_cells).x * ONE + filled;
    let speed = magnitude(velocity_of(state[deepest].motion.speeds));
    var over = strata[end - gap.stride].load + pressure_in(extra - vacancy, net, stiffness, filled, speed, is_pressed);
    var density_over = 0;
    for (var at = end - gap.stride; at >= first && at < end; at -= gap.stride) {
        let density = density_at(at);
        if density_over != 0 { over = scaled(over, fraction_of(density_over, density)); }
        let loose = max(depth_of(at), 0) - select(0, yielded, at == lightest);
        let own = loose - scaled(depth - yielded - filled, fraction_of(loose, depth - yielded));
        if sweeps { state[at].level.carried = current; }
        state[at].level.top = top;
        state[at].level.base = top - own;
        state[at].level.head = top + over;
        // One that RIDES would never get out from under its roof.
        let eddies = has_interface && !has(strata[at].density_and_traits, RIDES);
        state[at].level.slip_and_flags |= (select(0u, narrowing, present > 1u) * NARROWED + select(0u, EDDIES, eddies)) << 16u;

        // One liquid cannot move while another sleeps.
        var status = state[at].motion.status;
        if own > 0 { status = (status & ~UNREST) | unrest; }
        let is_here = is_present(depth_of(at), status);
        let waits = select(turn != 0u, at != neediest, is_urgent);
        state[at].motion.status = with_flag(with_flag(status, PRESSED, is_pressed), WAITS, !is_here || waits);
        turn -= u32(is_here);
        top -= own;
        over += own;
        density_over = density;
    }
}
