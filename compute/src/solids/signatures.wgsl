// For each chunk, hashes of where its solids are and of what touches them. A survey is due when one changes.
// They are saved, so that surveys come on the same ticks whatever slept.

import package::grid::addressing::grid;
import package::solids::room::Agenda;

struct Signature { solids: u32, contacts: u32, flags: atomic<u32> }

const HAS_RIGID = 1u;
// It has part of a piece that no anchor holds, so contacts matter. Until they have been hashed, `contacts` is 0.
const HAS_LOOSE = 2u;

struct Signatures { agenda: Agenda, items: array<Signature> }

var<storage, read_write> solid_signatures: Signatures;

fn signature_index(chunk: vec3i) -> u32 { return (u32(chunk.y) * grid.chunks.z + u32(chunk.z)) * grid.chunks.x + u32(chunk.x); }
