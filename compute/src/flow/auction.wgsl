// From Rust: LIST_GROUP_SIZE, has_item, slot_of, push_large_bodies, FEW_BIDDERS.

import package::flow::bodies::{Bid, STICKINESS, bin_of, bodies, nodes};
import package::flow::fixed::{ONE, halves, signed_halves};
import package::flow::strata::{ENCLOSED, Stratum, StratumState, has, stratum_of};
import package::random::hash;

var<storage, read> strata: array<Stratum>;
var<storage, read> flow_state: array<StratumState>;
var<storage, read_write> bids: array<Bid>;
var<storage, read_write> bins_taken: atomic<u32>;

// Keys are ordered up to this reluctance, and past it at random.
const GREATEST_RELUCTANCE = ONE * 3 / 2;
// A stratum minds more to be left with no cell. Or a leak would show only once a whole lake had sunk enough.
const FIRST_CELL_PULL = ONE * 3 / 4;
// Equal reluctances are spread over this much, so that no bin is long.
const DITHER = ONE / 64;

fn bidders_in(body: u32) -> u32 {
    return select(atomicLoad(&bodies[body].takers), atomicLoad(&bodies[body].givers), atomicLoad(&bodies[body].surplus) > 0);
}

// Gives bins to each body that is awake and has a surplus.
@compute @workgroup_size(LIST_GROUP_SIZE)
fn allot_bins(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let body = stratum_of(slot_of(thread));
    if atomicLoad(&nodes[body].parent) != body { return; }
    let surplus = atomicLoad(&bodies[body].surplus);
    if surplus == 0 || atomicLoad(&bodies[body].unrest) == 0u { return; }
    let bidders = bidders_in(body);
    let bins = select(bidders / 2u, 1u, bidders <= FEW_BIDDERS);
    let first = stratum_of(atomicAdd(&bins_taken, bins));
    atomicStore(&bodies[body].first_bin, first);
    atomicStore(&bodies[body].bins, bins);
    atomicStore(&bodies[body].cut, first);
    atomicStore(&bodies[body].left, u32(abs(surplus)));
    if bins > 1u { push_large_bodies(body); }
}

// Each stratum that could give way says by how many cells, and how much it would mind.
@compute @workgroup_size(LIST_GROUP_SIZE)
fn place_bids(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let at = stratum_of(slot_of(thread));
    let bid = bids[at];
    if atomicLoad(&bodies[bid.body].bins) == 0u { return; }
    let surplus = atomicLoad(&bodies[bid.body].surplus);

    // Mirrored, taking one more is like giving one more.
    let way = sign(surplus);
    let range = signed_halves(bid.range);
    let asked = bid.cells * way;
    let reach = asked - max(min(asked - 1, 0), select(-range.y, range.x, way > 0));
    // A cell each is enough, unless the surplus is more than the bidders.
    let weight = select(reach, min(reach, 1), u32(abs(surplus)) <= bidders_in(bid.body));
    if weight == 0 { return; }

    let settles_for = asked - weight;
    var reluctance = bid.want * way - settles_for * ONE - ONE / 2 + select(-STICKINESS, STICKINESS, settles_for < 0);
    if way > 0 && halves(strata[at].base_and_cells).y + settles_for == 0 {
        reluctance = min(reluctance + FIRST_CELL_PULL, GREATEST_RELUCTANCE - 2 * DITHER);
        if has(flow_state[at].motion.status, ENCLOSED) { reluctance = GREATEST_RELUCTANCE; }
    }
    let random = hash(strata[at].column ^ hash(strata[at].base_and_cells));
    let spread = select(DITHER, 2 * ONE - GREATEST_RELUCTANCE, reluctance >= GREATEST_RELUCTANCE - DITHER);
    let price = clamp(reluctance, 0, GREATEST_RELUCTANCE) + i32(random >> 16u) % spread;
    let key = (u32(price / 2) << 16u) | (random & 0xfff0u) | u32(weight);
    let bin = bin_of(key, bid.body);
    atomicAdd(&nodes[bin].weight, u32(weight));
    bids[at].key = key;
    bids[at].earlier = atomicExchange(&nodes[bin].latest, at);
}
