// Each cell of a moving body looks along its path, for how far the body can go and what it pushes aside.

import package::grid::addressing::{UP, bit_of};
import package::grid::cells::{code_at, row_at};
import package::grid::row::{code_in, row_of};
import package::materials::phases::{is_liquid, is_powder};
import package::random::hash;
import package::sim::tick::tick;
import package::solids::bodies::{
    BODY_BITS, BREAKING, Body, FREE, TURNING, ahead_of, behind, is_own, length_of, placed, share_for,
    solid_bodies, take_cell, wants_to_move,
};
import package::solids::cargo::{is_cargo, is_own_solid, is_pressing, past_cargo};
import package::solids::claims::{brick_slot, solid_claims};
import package::solids::matter::{density_of, gives_way, is_rigid};
import package::solids::runs::{record_of, solid_runs};

// Bodies that go straight down cannot meet, so they share the highest ticket.
const FALLING = 0xffffffffu;

// Whichever of two bodies has the lower ticket hears of it here, whichever came first.
fn claim_brick(cell: vec3i, body: Body, id: u32) {
    let ticket = select(((hash(id ^ tick.salt) >> (BODY_BITS + 1u)) << BODY_BITS) | id, FALLING, body.mode == FREE && body.step.y < 0);
    if atomicLoad(&solid_claims.bricks[brick_slot(cell)]) == ticket { return; }
    let rival = atomicMax(&solid_claims.bricks[brick_slot(cell)], ticket);
    if rival != 0u && rival != ticket { atomicStore(&solid_bodies.items[min(rival, ticket) % (1u << BODY_BITS)].found.yields, 1u); }
}

fn claim_bricks(first: vec3i, last: vec3i, body: Body, id: u32) {
    for (var cell = first; dot(last - cell, body.step) > 0; cell += body.step * 8) { claim_brick(cell, body, id); }
    claim_brick(last, body, id);
}

// Whether the powder from here on can be pushed up or down, into something that gives way.
fn can_push(start: vec3i, body: Body, id: u32) -> bool {
    var cell = start;
    var code = row_of(code_at(cell));
    while is_powder(code) != 0u && body.step.y != 0 {
        cell += body.step;
        code = row_of(code_at(cell));
    }
    if gives_way(code) == 0u { return false; }
    claim_bricks(start, cell, body, id);
    return true;
}

// Whether a turning cell may take the place of this grain, which then goes to the tail of the cell's chain.
// That must not lift one that lies on something else, or it would come out on top of the body.
fn can_plough(body: Body, id: u32, head: vec3i, grain: vec3i) -> bool {
    var bed = grain;
    while is_powder(row_of(code_at(bed))) != 0u { bed -= UP; }
    if gives_way(row_of(code_at(bed))) != 0u || is_own_solid(body, id, bed) { return true; }
    var tail = head;
    for (var cell = head; is_own_solid(body, id, cell); cell = behind(body, cell, 0)) { tail = cell; }
    return tail.y <= grain.y + 1;
}

fn probe(body: Body, id: u32, run: u32, member: vec3i) {
    let cell = placed(body, member);
    let record = record_of(run);
    if is_pressing(run, member) { atomicAnd(&solid_runs.items[record].pressing, ~bit_of(member)); }
    // A cell that has burnt or been cut is the body's no more.
    if (is_rigid(row_at(cell)) & bit_of(cell)) == 0u {
        atomicAnd(&solid_runs.items[record].cells, ~bit_of(member));
        return;
    }

    let path = ahead_of(body, cell, body.distance) - cell;
    let length = length_of(path);
    let is_turning = body.mode == TURNING;
    for (var gone = 1; gone <= length; gone++) {
        let next = cell + path * gone / length;
        let code = row_of(code_at(next));
        if is_rigid(code) != 0u && is_own(body, id, next) {
            if is_turning { continue; }
            return;
        }
        // It stops short of a liquid for a tick, to take hold of the gas in it first.
        if is_liquid(code) != 0u && body.is_wet == 0u && !is_turning {
            atomicStore(&solid_bodies.items[id].found.wets, 1u);
            atomicMax(&solid_bodies.items[id].found.hindrance, length + 1 - gone);
            return;
        }
        if is_cargo(body, code) && !is_turning {
            let end = past_cargo(body, next, body.step);
            let is_enclosed = is_own_solid(body, id, end);
            if is_enclosed {
                claim_bricks(next, end, body, id);
                if gone == 1 { atomicOr(&solid_runs.items[record].pressing, bit_of(member)); }
            }
            // Cargo moves one cell at a time.
            if is_enclosed || (is_powder(code) != 0u && can_push(next, body, id)) {
                atomicMax(&solid_bodies.items[id].found.hindrance, length - max(gone - 1, 1));
                return;
            }
        }
        var is_open = gives_way(code) != 0u;
        if is_turning && is_powder(code) != 0u { is_open = gone < length || can_plough(body, id, cell, next); }
        if !is_open {
            atomicMax(&solid_bodies.items[id].found.shortfall, length + 1 - gone);
            atomicMax(&solid_bodies.items[id].found.obstacle, next.y + 1);
            return;
        }
        claim_brick(next, body, id);
        if is_turning && gone < length { continue; }
        if is_turning { atomicStore(&solid_bodies.items[id].found.stirs, 1u); }
        if is_powder(code) != 0u { atomicAdd(&solid_bodies.items[id].found.powder, 1u); }
        if is_liquid(code) != 0u {
            atomicAdd(&solid_bodies.items[id].found.liquid, 1u);
            atomicAdd(&solid_bodies.items[id].found.liquid_mass, density_of(code_in(code, 0u)));
        }
    }
}

@compute @workgroup_size(32, 2)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    var share = share_for(thread);
    let body = solid_bodies.items[share.id].body;
    if share.left == 0u || (!wants_to_move(body) && body.mode != BREAKING) { return; }
    loop {
        probe(body, share.id, share.run, take_cell(&share));
        continuing { break if share.left == 0u; }
    }
}
