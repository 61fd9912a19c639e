// Blocks move only the skin of a pile, so a cliff of powder would take a minute to come down. Here
// its foot is fed from as far up as it is too steep, until blocks have only to round it off.

import package::grid::row::row_of;
import package::materials::phases::is_steep;
import package::random::hash;
import package::sim::walk::{Plan, SWAP, UP, is_same, look_at, room_ahead, stay, top_of};

const SLUMP_REACH = 512;

// Walks into the cliff from `end`, on a line a little steeper than the powder rests at, and takes
// from the top of a random column that reaches that line.
fn slump(end: vec3i, heading: vec3i, powder: u32, random: u32) -> Plan {
    let period = select(17, 5, is_steep(row_of(powder)) != 0u);
    var cell = end + UP;
    var donor = cell;
    var best = 0u;
    var steps = 0;
    for (; steps < SLUMP_REACH && is_same(look_at(cell), powder); steps++) {
        let ticket = hash(random + u32(steps)) | 1u;
        if ticket > best {
            best = ticket;
            donor = cell;
        }
        // Up and back in turn, with one more up in each period.
        cell += select(-heading, UP, steps % period % 2 == 0);
    }
    if steps < 4 { return stay(); }
    donor = top_of(donor, powder);
    let spare_height = donor.y - end.y - dot(end - donor, heading) * 3 / 2;
    return Plan(SWAP, donor, end + heading, room_ahead(end, heading, powder, spare_height / 4));
}
