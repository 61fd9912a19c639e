// From Rust: moving_strips, reserve_moving_strips, push_wet_runs.

import package::bits::{flag, without_lowest_bit};
import package::grid::addressing::UP;
import package::grid::cells::strip_at;
import package::solids::bodies::{BREAKING, FREE, is_straight, moving_count, moving_runs, solid_bodies, wants_to_move};
import package::solids::claims::solid_claims;
import package::solids::matter::is_rigid;
import package::solids::runs::{RUN_GROUP, body_of, cells_of, origin_of_run, rank_of, record_of, solid_runs};
import package::solids::strips::{ITEM_THREADS, QUARTERS, moves_by_runs};

@compute @workgroup_size(RUN_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if rank_of(thread) >= moving_count() { return; }
    let run = moving_runs.items[rank_of(thread)];
    let body = solid_bodies.items[body_of(run)].body;
    let cells = cells_of(run);
    atomicStore(&solid_runs.items[record_of(run)].pressing, 0u);
    atomicStore(&solid_runs.items[record_of(run)].towing, 0u);
    if body.mode == FREE && (body.shipped > 0 || (body.is_wet != 0u && body.step.y * body.distance < 0)) {
        let travelled = body.travelled;
        let over = strip_at(origin_of_run(run) + travelled + UP, cells);
        let exposed = cells & ~select(0u, is_rigid(over), is_straight(body));
        if exposed != 0u {
            push_wet_runs(vec2u(run, exposed));
            atomicAdd(&solid_claims.wet_cells, countOneBits(exposed));
        }
    }

    if cells == 0u || (!wants_to_move(body) && body.mode != BREAKING) { return; }
    var quarters = flag(cells & 0xffu, 1u) | flag(cells & 0xff00u, 2u) | flag(cells & 0xff0000u, 4u) | flag(cells >> 24u, 8u);
    if moves_by_runs(body) { quarters = 1u; }
    var slot = reserve_moving_strips(countOneBits(quarters) * ITEM_THREADS) / ITEM_THREADS;
    loop {
        moving_strips.items[slot] = run * QUARTERS + firstTrailingBit(quarters);
        slot++;
        quarters = without_lowest_bit(quarters);
        continuing { break if quarters == 0u; }
    }
}
