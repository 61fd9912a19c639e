// Lists a box round each thing that the survey would set going.

import package::bits::highest_bit;
import package::solids::bodies::{STOPPED, list_if_moving, solid_bodies};
import package::solids::motion::outcome_of;
import package::solids::runs::{GROUND, RUN_GROUP, cells_of, origin_of_run, run_for};
import package::solids::tallies::{crumbles, number_in};

struct Bounds { low: vec3i, high: vec3i }
struct Forecast { @size(32) count: atomic<u32>, boxes: array<Bounds> }

var<storage, read_write> forecast: Forecast;

fn push_box(low: vec3i, high: vec3i) {
    let slot = atomicAdd(&forecast.count, 1u);
    if slot < arrayLength(&forecast.boxes) { forecast.boxes[slot] = Bounds(low, high); }
}

@compute @workgroup_size(RUN_GROUP)
fn list_movers(@builtin(global_invocation_id) thread: vec3u) { list_if_moving(run_for(thread)); }

@compute @workgroup_size(RUN_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    if run == GROUND { return; }
    let origin = origin_of_run(run);
    if crumbles(run) {
        push_box(origin + vec3i(i32(firstTrailingBit(cells_of(run))), 0, 0), origin + vec3i(i32(highest_bit(cells_of(run))), 0, 0));
    }
    let id = number_in(run);
    let body = solid_bodies.items[id].body;
    let outcome = outcome_of(id, body);
    if body.mode > STOPPED && (outcome.distance > 0 || !outcome.is_blocked) { push_box(body.low, body.high); }
}
