// A body is the strata of one liquid that windows join. Its name is that of its first stratum.
//
// Each stratum asks for the whole cells that would bring it nearest to its smooth level. What a body's
// strata ask for in all is its surplus, and those that mind least then give way, until it is exactly 0.
// From Rust: Bid, Body, FEW_BIDDERS.

import package::bits::flag;
import package::fixed::{ONE, scaled};
import package::flow::records::StoredRecord;
import package::flow::strata::UNREST;
import package::octet::{Octet, StoredOctet, pack_octet, unpack_octet};

// A `Body`, as threads add to it.
struct Totals {
    surplus: atomic<i32>,
    givers: atomic<u32>,
    takers: atomic<u32>,
    flags: atomic<u32>,
    first_bin: u32,
    cut: atomic<u32>,
    left: atomic<u32>,
    surface: atomic<i32>,
    open: atomic<i32>,
    extra: atomic<i32>,
    highest: atomic<i32>,
    lowest: atomic<i32>,
    bounds: array<atomic<i32>, 4>,
}

// A `Body`'s flags are BUSY, DRAINS and WETTED if any stratum is, a low bit for each level that its top
// cells have, and these. It has an open surface, or shares a gap: one liquid that fills a closed vessel can only ring.
const MAY_MOVE = 1u << 4u;
// It shares a gap that is under pressure.
const SQUEEZED = 1u << 5u;
// It has a current, a pump or a hole in its floor.
const SWIFT = 1u << 6u;
// It gives up the cells of its jets.
const SPILLS = 1u << 7u;
// A bit for each count of UNREST that one has, from 1.
const FIRST_UNREST_BIT = 16u;

const NO_HEAD = 0x7fffffff;
const LONGEST_SIDE = 0x10000;

// A cell's liking for where it is.
const STICKINESS = ONE / 8;

fn unrest_flag(status: u32) -> u32 { return flag(status & UNREST, 1u << (FIRST_UNREST_BIT - 1u + (status & UNREST))); }

fn unrest_of(body: Body) -> u32 { return 32u - countLeadingZeros(body.flags >> FIRST_UNREST_BIT); }

fn spread_of(body: Body) -> i32 { return body.highest - (NO_HEAD - body.lowest); }

fn bidders_in(body: Body) -> u32 { return select(body.takers, body.givers, body.surplus > 0); }

// Only a body that is awake and has a surplus needs any. A key has sixteen bits to choose one by.
fn bins_of(body: Body) -> u32 {
    let bins = select(min(bidders_in(body) / 2u, 1u << 16u), 1u, bidders_in(body) <= FEW_BIDDERS);
    return select(0u, bins, body.surplus != 0 && unrest_of(body) != 0u);
}

fn bin_of(key: u32, body: Body) -> u32 { return body.first_bin + u32(scaled(i32(bins_of(body)), i32(key >> 16u))); }

fn unpack_body(stored: StoredRecord) -> Body {
    let first = unpack_octet(stored[0]);
    let second = unpack_octet(stored[1]);
    let sums = vec4i(second.low);
    return Body(
        i32(first.low.x), first.low.y, first.low.z, first.low.w, first.high.x, first.high.y, first.high.z, i32(first.high.w),
        sums.x, sums.y, sums.z, sums.w, vec4i(second.high),
    );
}

// The half of its record that the auction changes.
fn pack_auction(it: Body) -> StoredOctet {
    return pack_octet(Octet(vec4u(u32(it.surplus), it.givers, it.takers, it.flags), vec4u(it.first_bin, it.cut, it.left, u32(it.surface))));
}

fn unpack_bid(stored: StoredOctet) -> Bid {
    let words = unpack_octet(stored);
    return Bid(words.low.x, i32(words.low.y), words.low.z, i32(words.low.w), words.high.x, words.high.y, words.high.z, i32(words.high.w));
}

fn pack_bid(it: Bid) -> StoredOctet {
    return pack_octet(Octet(vec4u(it.body, u32(it.want), it.range, u32(it.cells)), vec4u(it.key, it.earlier, it.random, u32(it.attachment))));
}
