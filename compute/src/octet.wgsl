// Eight words that are loaded and stored together.
//
// lavapipe checks and moves every word of a load by itself, lane by lane, so half as many words of
// twice the size take little more than half the time.

struct Octet { low: vec4u, high: vec4u }

@if(cpu) alias StoredOctet = vec4<u64>;
@if(!cpu) alias StoredOctet = Octet;

@if(!cpu)
fn unpack_octet(stored: StoredOctet) -> Octet { return stored; }

@if(!cpu)
fn pack_octet(words: Octet) -> StoredOctet { return words; }

@if(cpu)
fn unpack_octet(stored: StoredOctet) -> Octet {
    let even = vec4u(stored);
    let odd = vec4u(stored >> vec4u(32u));
    return Octet(vec4u(even.x, odd.x, even.y, odd.y), vec4u(even.z, odd.z, even.w, odd.w));
}

@if(cpu)
fn pack_octet(words: Octet) -> StoredOctet {
    let even = vec4u(words.low.xz, words.high.xz);
    let odd = vec4u(words.low.yw, words.high.yw);
    return StoredOctet(even) | (StoredOctet(odd) << vec4u(32u));
}

// The same for two words.
@if(cpu) alias StoredPair = u64;
@if(!cpu) alias StoredPair = vec2u;

fn unpack_pair(stored: StoredPair) -> vec2u {
    @if(cpu) return vec2u(u32(stored), u32(stored >> 32u));
    @if(!cpu) return stored;
}

fn pack_pair(words: vec2u) -> StoredPair {
    @if(cpu) return u64(words.x) | (u64(words.y) << 32u);
    @if(!cpu) return words;
}
