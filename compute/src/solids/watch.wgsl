// Works out the signatures of the chunks that have changed. A thread walks up each sheet.
// From Rust: changed_chunks.

import package::bits::{flag, without_lowest_bit};
import package::grid::addressing::{CHUNK_SIDE, NEXT_LAYER, UP, row_index};
import package::grid::cells::{load_row, row_at};
import package::grid::row::Row;
import package::materials::phases::{is_liquid, is_powder};
import package::random::hash;
import package::solids::dispatches::note_change;
import package::solids::matter::{is_anchor, is_rigid};
import package::solids::signatures::{HAS_LOOSE, HAS_RIGID, signature_index, solid_signatures};

// The sums of the solids' hashes and of the contacts', and the rigid cells.
var<workgroup> sums: array<atomic<u32>, 3>;

fn mixed(signature: u32, mask: u32) -> u32 { return hash(signature + 0x9e3779b9u) ^ mask; }

fn with_contacts(signature: u32, rigid: u32, neighbours: Row) -> u32 {
    return mixed(mixed(signature, rigid & is_powder(neighbours)), rigid & is_liquid(neighbours));
}

@compute @workgroup_size(32)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if thread < 3u { atomicStore(&sums[thread], 0u); }
    workgroupBarrier();
    let chunk = changed_chunks.items[group.x];
    let foot = chunk * CHUNK_SIDE + vec3i(0, 0, i32(thread));
    let first = row_index(foot);
    var solids = 0u;
    var layers = 0u;
    for (var y = 0u; y < u32(CHUNK_SIDE); y++) {
        let row = load_row(first + y * NEXT_LAYER);
        let rigid = is_rigid(row);
        let anchors = is_anchor(row);
        if (rigid | anchors) != 0u { solids += hash(mixed(mixed(y * 32u + thread, rigid), anchors)); }
        layers |= flag(rigid, 1u << y);
    }
    let at = signature_index(chunk);
    let loose = atomicLoad(&solid_signatures.items[at].flags) & HAS_LOOSE;
    var contacts = 0u;
    for (var left = select(0u, layers, loose != 0u); left != 0u; left = without_lowest_bit(left)) {
        let origin = foot + UP * i32(firstTrailingBit(left));
        let row = load_row(row_index(origin));
        let rigid = is_rigid(row);
        // A contact along x across the chunk's edge goes unseen, until one beside it changes too.
        contacts = with_contacts(contacts + thread, (rigid << 1u) | (rigid >> 1u), row);
        contacts = with_contacts(with_contacts(contacts, rigid, row_at(origin - UP)), rigid, row_at(origin + UP));
        contacts = with_contacts(contacts, rigid, row_at(origin - vec3i(0, 0, 1)));
        contacts = hash(with_contacts(contacts, rigid, row_at(origin + vec3i(0, 0, 1))));
    }
    atomicAdd(&sums[0], solids);
    atomicAdd(&sums[1], contacts);
    atomicOr(&sums[2], layers);
    workgroupBarrier();
    if thread != 0u { return; }

    let found = vec2u(atomicLoad(&sums[0]), atomicLoad(&sums[1]) | 1u);
    if found.x != solid_signatures.items[at].solids || (loose != 0u && found.y != solid_signatures.items[at].contacts) {
        note_change();
    }
    solid_signatures.items[at].solids = found.x;
    if loose != 0u { solid_signatures.items[at].contacts = found.y; }
    atomicStore(&solid_signatures.items[at].flags, loose | flag(atomicLoad(&sums[2]), HAS_RIGID));
}
