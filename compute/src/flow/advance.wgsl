// From Rust: LIST_GROUP_SIZE, has_item, slot_of, stratum_of.

import package::bits::union_of;
import package::fixed::{ONE, divided, fraction_of, pair, signed_as, signed_halves};
import package::flow::level::{COARSE_SPEED, COARSE_VOLUME, state_of};
import package::flow::records::{StoredRecord, pack_state, unpack_level, unpack_motion, unpack_stratum};
import package::flow::strata::{
    BUSY, DEEP, DRAINS, JOINS, Level, SUBSTEPS, UNREST, WETTED, has, heading_of, on_side, opposite,
};
import package::flow::tiles::{FIRST_BITS, first_of};
import package::flow::windows::{FASTEST, Flux, SHEET, flux_through};

var<storage, read> strata: array<StoredRecord>;
var<storage, read> state_before: array<StoredRecord>;
var<storage, read_write> state_after: array<StoredRecord>;

// A window that carries less than this in a tick has stopped.
const TRICKLE = ONE / 1024;

// Over a stratum's windows: what it gained, the most that left and that came by any one, and by axis
// the volume and the momentum that came in.
struct Balance { net: i32, most: vec2i, volume: vec2i, momentum: vec2i }

fn carried_along(momentum: i32, volume: i32) -> u32 {
    let size = min(divided(fraction_of(abs(momentum), clamp(volume, 1, ONE - 1) * (ONE / 2)), 2), FASTEST / COARSE_SPEED);
    return pair(signed_as(size, momentum), min(volume, DEEP * ONE / COARSE_VOLUME));
}

// Half of what comes in along one axis counts along the other, with the speed that it had that way.
fn add_flux(balance: Balance, flux: Flux, source: Level, side: u32) -> Balance {
    let volume = divided(max(-flux.volume, 0), COARSE_VOLUME);
    let is_along = heading_of(side) != vec2i(0);
    let volumes = select(vec2i(divided(volume, 2)), vec2i(volume), is_along);
    let speeds = select(signed_halves(source.velocity), -divided(abs(flux.speed), COARSE_SPEED) * heading_of(side), is_along);
    return Balance(
        balance.net - flux.volume, max(balance.most, vec2i(flux.volume, -flux.volume)),
        balance.volume + volumes, balance.momentum + volumes * speeds,
    );
}

fn flow_through(own: Level, link: u32, side: u32, speed: i32, balance: ptr<function, Balance>) -> Flux {
    var other = unpack_level(state_before[first_of(link)][0]);
    if link == 0u { other.span = 0u; }
    let flux = flux_through(own, other, side, speed);
    *balance = add_flux(*balance, flux, other, side);
    return flux;
}

// The lowest on the last side, and the higher ones, which most strata lack. Each of those is the lowest
// of its other end. They share a loop, since lavapipe takes a turn of one whether or not it is needed.
fn flow_rest(own: Level, links: vec4u, speed: i32, balance: ptr<function, Balance>) -> Flux {
    var left = vec4i(max(links >> vec4u(FIRST_BITS), vec4u(1u))) - 1;
    var flux = Flux();
    loop {
        let side = select(select(3u, 2u, left.z > 0), select(1u, 0u, left.x > 0), left.x + left.y > 0);
        let link = u32(on_side(vec4i(links) + left, side));
        var old_speed = speed;
        if on_side(left, side) > 0 { old_speed = -on_side(unpack_motion(state_before[first_of(link)][1]).speeds, opposite(side)); }
        flux = flow_through(own, link, side, old_speed, balance);
        left -= vec4i(vec4u(side) == vec4u(0u, 1u, 2u, 3u));
        continuing { break if left.w < 0; }
    }
    return flux;
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let at = stratum_of(slot_of(thread));
    let stratum = unpack_stratum(strata[at]);
    let own = unpack_level(state_before[at][0]);
    var motion = unpack_motion(state_before[at][1]);

    // A stratum keeps the speed of the lowest window on each side. With no loop, all that depends on the side is constant.
    var balance = Balance();
    let a = flow_through(own, stratum.links.x, 0u, motion.speeds.x, &balance);
    let b = flow_through(own, stratum.links.y, 1u, motion.speeds.y, &balance);
    let c = flow_through(own, stratum.links.z, 2u, motion.speeds.z, &balance);
    let d = flow_rest(own, stratum.links, motion.speeds.w, &balance);

    motion.speeds = vec4i(a.speed, b.speed, c.speed, d.speed);
    motion.net = balance.net;
    motion.extra += balance.net;
    let is_busy = balance.most > vec2i(TRICKLE / SUBSTEPS);
    // One that wakes joins its body's count. If it began anew, parts that doze and parts that do not would wake each other for ever.
    motion.status |= union_of(select(vec4u(0u), JOINS * vec4u(1u, 2u, 4u, 8u), vec4(a.joins, b.joins, c.joins, d.joins)))
        | select(0u, BUSY, any(is_busy)) | select(0u, DRAINS, is_busy.x && own.top - own.base < SHEET)
        | select(0u, WETTED, balance.most.x > 0) | select(0u, 1u, balance.net != 0 && !has(motion.status, UNREST));
    let carried = vec2u(carried_along(balance.momentum.x, balance.volume.x), carried_along(balance.momentum.y, balance.volume.y));
    state_after[at] = pack_state(state_of(stratum, own.span, motion, carried));
}
