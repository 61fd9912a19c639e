// From Rust: LIST_GROUP_SIZE, has_item, slot_of, stratum_of, push_large_bodies.

import package::flow::bodies::{
    Body, SPILLS, STICKINESS, bidders_in, bin_of, bins_of, pack_auction, pack_bid, unpack_bid, unpack_body, unrest_of,
};
import package::fixed::{ONE, scaled, signed_halves};
import package::flow::level::COARSE_VOLUME;
import package::flow::records::StoredRecord;
import package::octet::StoredOctet;
import package::union_find::nodes;

var<storage, read_write> bids: array<StoredOctet>;
var<storage, read_write> bodies: array<StoredRecord>;
var<storage, read_write> bins_taken: atomic<u32>;

// Keys are ordered up to this reluctance, and past it at random.
const GREATEST_RELUCTANCE = ONE * 3 / 2;
// A stratum minds more to be left with no cell. Or a leak would show only once a whole lake had sunk enough.
const FIRST_CELL_PULL = ONE * 3 / 4;
// Equal reluctances are spread over this much, so that no bin is long.
const DITHER = ONE / 64;

// A body takes as many new cells as it surely has room for. One that must wait for another liquid to make way catches up later.
fn after_pumping(surplus: i32, body: Body) -> i32 {
    let supply = i32(body.left);
    let owed = select(0, body.extra / (ONE / COARSE_VOLUME), body.open == 0);
    return surplus - min(clamp(owed, supply, 4 * supply), max(surplus + i32(body.takers), 0));
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn allot_bins(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let root = stratum_of(slot_of(thread));
    if atomicLoad(&nodes[root].parent) != root { return; }
    var body = unpack_body(bodies[root]);
    if body.surplus == 0 && body.left == 0u && body.cut == 0u { return; }
    // Its jets get their cells only if it surely has them to give.
    let with_jets = after_pumping(body.surplus + i32(body.cut), body);
    let spills = with_jets <= i32(body.givers) && unrest_of(body) != 0u;
    body.surplus = select(after_pumping(body.surplus, body), with_jets, spills);
    body.flags |= select(0u, SPILLS, spills && body.cut != 0u);
    let bins = bins_of(body);
    body.first_bin = stratum_of(atomicAdd(&bins_taken, bins));
    body.cut = body.first_bin;
    body.left = u32(abs(body.surplus));
    bodies[root][0] = pack_auction(body);
    if bins > 1u { push_large_bodies(root); }
}

// Each stratum that could give way says by how many cells, and how much it would mind.
@compute @workgroup_size(LIST_GROUP_SIZE)
fn place_bids(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let at = stratum_of(slot_of(thread));
    var bid = unpack_bid(bids[at]);
    let body = unpack_body(bodies[bid.body]);
    if bins_of(body) == 0u { return; }

    // Mirrored, taking one more is like giving one more.
    let way = sign(body.surplus);
    let range = signed_halves(bid.range);
    let asked = bid.cells * way;
    let reach = asked - max(min(asked - 1, 0), select(-range.y, range.x, way > 0));
    // A cell each is enough, unless the surplus is more than the bidders.
    let weight = select(reach, min(reach, 1), u32(abs(body.surplus)) <= bidders_in(body));
    if weight == 0 { return; }

    let settles_for = asked - weight;
    var reluctance = bid.want * way - settles_for * ONE - ONE / 2 + select(-STICKINESS, STICKINESS, settles_for < 0);
    if way > 0 && max(bid.attachment, ~bid.attachment) + settles_for == 0 {
        reluctance = min(reluctance + FIRST_CELL_PULL, GREATEST_RELUCTANCE - 2 * DITHER);
        if bid.attachment < 0 { reluctance = GREATEST_RELUCTANCE; }
    }
    let spread = select(DITHER, 2 * ONE - GREATEST_RELUCTANCE, reluctance >= GREATEST_RELUCTANCE - DITHER);
    let price = clamp(reluctance, 0, GREATEST_RELUCTANCE) + scaled(spread, i32(bid.random >> 16u));
    bid.key = (u32(price / 2) << 16u) | (bid.random & 0xfff0u) | u32(weight);
    let bin = bin_of(bid.key, body);
    atomicAdd(&nodes[bin].weight, u32(weight));
    bid.earlier = atomicExchange(&nodes[bin].latest, at);
    bids[at] = pack_bid(bid);
}
