// A stratum's records as octets, for the passes that move the whole of one.

import package::flow::strata::{Level, Motion, Stratum, StratumState};
import package::octet::{Octet, StoredOctet, pack_octet, unpack_octet};

alias StoredRecord = array<StoredOctet, 2>;

fn unpack_level(stored: StoredOctet) -> Level {
    let words = unpack_octet(stored);
    return Level(words.low.x, i32(words.low.y), i32(words.low.z), i32(words.low.w), words.high.x, words.high.y, words.high.zw);
}

fn unpack_motion(stored: StoredOctet) -> Motion {
    let words = unpack_octet(stored);
    return Motion(vec4i(words.low), i32(words.high.x), i32(words.high.y), words.high.z, i32(words.high.w));
}

fn pack_motion(it: Motion) -> StoredOctet {
    return pack_octet(Octet(vec4u(it.speeds), vec4u(u32(it.extra), u32(it.net), it.status, u32(it.feed))));
}

fn unpack_state(stored: StoredRecord) -> StratumState { return StratumState(unpack_level(stored[0]), unpack_motion(stored[1])); }

fn pack_state(state: StratumState) -> StoredRecord {
    let level = state.level;
    let heights = vec3u(vec3i(level.base, level.top, level.head));
    let words = Octet(vec4u(level.span, heights), vec4u(level.slip_and_flags, level.velocity, level.carried));
    return StoredRecord(pack_octet(words), pack_motion(state.motion));
}

// A compiler loads only the halves whose fields are used.
fn unpack_stratum(stored: StoredRecord) -> Stratum {
    let first = unpack_octet(stored[0]);
    let second = unpack_octet(stored[1]);
    return Stratum(
        first.low, first.high.x, first.high.y, i32(first.high.z), i32(first.high.w),
        second.low.x, second.low.y, second.low.z, i32(second.low.w), second.high.x, second.high.y, second.high.z, second.high.w,
    );
}

fn pack_stratum(it: Stratum) -> StoredRecord {
    return StoredRecord(
        pack_octet(Octet(it.links, vec4u(it.base_and_cells, it.vacancy_and_stiffness, u32(it.load), u32(it.viscosity)))),
        pack_octet(Octet(
            vec4u(it.column, it.tops, it.code, u32(it.gain)),
            vec4u(it.rank_and_floor, it.layer_and_layers, it.stride, it.density_and_traits),
        )),
    );
}
