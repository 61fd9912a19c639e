// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::fixed::{halves, signed_halves};
import package::flow::bodies::{Bid, Totals};
import package::flow::jets::{Jet, claim_of, flow_state, holds, jet_from, release, strata, stratum_beside};
import package::flow::strata::roof_of;
import package::grid::cells::code_at;
import package::grid::row::{EMPTY, OUTSIDE, row_of};
import package::grid::tiles::cell_in;
import package::materials::phases::is_gas;

var<storage, read> bids: array<Bid>;
var<storage, read_write> bodies: array<Totals>;

// The most cells that any liquid of a stratum's gap can be dealt.
fn most_gained_in(at: u32) -> i32 {
    let layers = vec2u(halves(strata[at].layer_and_layers));
    var most = 0;
    for (var layer = 0u; layer < layers.y; layer++) {
        let other = at + (layer - layers.x) * strata[at].stride;
        most = max(most, min(max(bids[other].cells, 0) + 1, signed_halves(bids[other].range).y));
    }
    return most;
}

// A stratum in a jet's way, and the heights at which the way is clear up to there.
struct Clearance { at: u32, low: i32, high: i32 }

fn next_clearance(last: Clearance, side: u32) -> Clearance {
    let at = stratum_beside(last.at, side, (last.low + last.high) / 2);
    if at == 0u || last.low >= last.high { return Clearance(); }
    let high = min(last.high, roof_of(flow_state[at].level));
    // Each cell that is poured takes the lowest air over the stack.
    var low = halves(strata[at].tops).x;
    for (var left = most_gained_in(at); left > 0 && low < high; low++) {
        left -= i32(code_at(cell_in(halves(strata[at].column), low)) == EMPTY);
    }
    return Clearance(at, max(last.low, low), high);
}

// Says how many of those that it keeps are of air.
fn keep_claims(lip: u32, jet: Jet) -> i32 {
    var clear = Clearance(lip, jet.mouth.y, jet.mouth.y + jet.height);
    var layer = -1;
    var kept = 0;
    var in_air = 0;
    for (var nth = 0; nth < jet.claims; nth++) {
        let claim = claim_of(jet, nth);
        if claim.layer != layer && kept < jet.cells { clear = next_clearance(clear, jet.side); }
        layer = claim.layer;
        if !holds(claim) { continue; }
        let is_clear = claim.cell.y >= clear.low && claim.cell.y < clear.high;
        var code = OUTSIDE;
        if kept < jet.cells && is_clear { code = code_at(claim.cell); }
        if is_gas(row_of(code)) != 0u { kept++; } else { release(claim); }
        in_air += i32(code == EMPTY);
    }
    return in_air;
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let lip = item_of(thread);
    var kept = 0;
    for (var side = 0u; side < 4u; side++) { kept += keep_claims(lip, jet_from(lip, side)); }
    if kept != 0 { atomicAdd(&bodies[bids[lip].body].cut, u32(kept)); }
}
