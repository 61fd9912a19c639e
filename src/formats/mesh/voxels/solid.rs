//! Which cells' centres a mesh encloses, though it may have holes, flipped faces and overlapping parts.
//!
//! The outside floods in from the margin, and cannot cross a face. That needs no orientation and joins
//! overlapping parts, but would pour in through a hole. So it also stops at cells that the lines
//! through them vote to be inside, by parity. A line through a hole has an odd count, and no vote.

use std::collections::VecDeque;

use glam::UVec3;

use super::bits::Bits;
use super::rays::Lattice;
use crate::formats::mesh::Mesh;

struct Crossing {
    /// The point before it.
    before: UVec3,
    along: f32,
    is_entry: bool,
}

/// What the lines along one axis say.
struct Scan {
    crossings: Vec<Crossing>,
    /// Cells with a face between them and the cell before.
    walls: Bits,
    inside: Bits,
    /// Cells of lines that have no vote.
    unknown: Bits,
    /// Cells that well-oriented faces leave empty, between stretches that they fill.
    hollow: Bits,
}

pub fn of(mesh: &Mesh, lattice: Lattice) -> Bits {
    let scans = [0, 1, 2].map(|axis| Scan::of(mesh, lattice, axis));
    let mut solid = flood(&scans).inverted();
    // A cavity that was modelled stays one.
    for (at, word) in solid.words.iter_mut().enumerate() {
        *word &= !scans.iter().fold(!0, |all, scan| all & scan.hollow.words[at]);
    }
    // A sheet, or a part thinner than a cell, lies between centres.
    let mut whole = solid.clone();
    for (step, scan) in UVec3::AXES.into_iter().zip(&scans) {
        for &Crossing { before, along, .. } in &scan.crossings {
            if !solid.contains(before) && !solid.contains(before + step) {
                whole.insert(lattice.inside(if along < 0.5 { before } else { before + step }));
            }
        }
    }
    whole
}

impl Scan {
    fn of(mesh: &Mesh, lattice: Lattice, axis: usize) -> Self {
        let mut crossings = Vec::new();
        lattice.cast(mesh, axis, |hit| {
            let (before, along, is_entry) = (hit.before, hit.along as f32, hit.is_entry);
            crossings.push(Crossing { before, along, is_entry });
        });
        let line = |of: &Crossing| (of.before[(axis + 2) % 3], of.before[(axis + 1) % 3]);
        crossings.sort_unstable_by_key(|of| (line(of), of.before[axis], of.along.to_bits()));

        let [mut walls, mut inside, mut unknown, mut hollow] =
            [(); 4].map(|()| Bits::empty(lattice.size));
        let after = |crossing: &Crossing| crossing.before + UVec3::AXES[axis];
        for crossings in crossings.chunk_by(|a, b| line(a) == line(b)) {
            crossings.iter().for_each(|crossing| walls.insert(after(crossing)));
            if crossings.len() % 2 == 1 {
                for end in [1, lattice.size[axis] - 1] {
                    let mut cell = crossings[0].before;
                    cell[axis] = end;
                    unknown.toggle(cell);
                }
                continue;
            }
            crossings.iter().for_each(|crossing| inside.toggle(after(crossing)));
            for &[(_, end), (next, _)] in filled_stretches(crossings, axis).array_windows() {
                hollow.toggle(after(end));
                hollow.toggle(after(next));
            }
        }
        let [inside, unknown, hollow] = [inside, unknown, hollow].map(|ends| ends.spans(axis));
        Self { crossings, walls, inside, unknown, hollow }
    }
}

/// The stretches of a line where its winding number is not zero, or none if it does not end at zero.
fn filled_stretches(crossings: &[Crossing], axis: usize) -> Vec<(&Crossing, &Crossing)> {
    /// Any thinner, and it is the two sides of a double-sided face.
    const THINNEST: f32 = 0.01;
    let (mut stretches, mut winding, mut start) = (Vec::new(), 0, &crossings[0]);
    for crossing in crossings {
        if winding == 0 {
            start = crossing;
        }
        winding += if crossing.is_entry { 1 } else { -1 };
        let cells = (crossing.before[axis] - start.before[axis]) as f32;
        if winding == 0 && cells + crossing.along - start.along > THINNEST {
            stretches.push((start, crossing));
        }
    }
    if winding == 0 { stretches } else { Vec::new() }
}

/// The cells that can be reached from the margin.
fn flood(scans: &[Scan; 3]) -> Bits {
    let open = |at: usize| {
        let [x, y, z] = scans.each_ref().map(|scan| scan.inside.words[at]);
        let objection = scans.iter().map(|scan| !scan.inside.words[at] & !scan.unknown.words[at]);
        let is_unopposed = (x | y | z) & !objection.fold(0, |any, bits| any | bits);
        !(x & y | y & z | z & x | is_unopposed)
    };
    let walls = |axis: usize, at: usize| scans[axis].walls.words[at];
    let (strides, count) = (scans[0].walls.strides, scans[0].walls.words.len());
    let open: Vec<u64> = (0..count).map(open).collect();
    let mut reached = Bits { strides, words: vec![0; count] };
    reached.words[0] = 1;
    let mut pending = VecDeque::from([0]);
    while let Some(at) = pending.pop_front() {
        let here = spread(reached.words[at], open[at], walls(0, at));
        reached.words[at] = here;
        for (axis, stride) in strides.into_iter().enumerate() {
            let (forwards, back) = (here, here & !walls(axis, at));
            let (forwards, back) =
                if axis == 0 { (forwards >> 63, back << 63) } else { (forwards, back) };
            let next =
                (at + stride < count).then(|| (at + stride, forwards & !walls(axis, at + stride)));
            for (to, bits) in next.into_iter().chain(at.checked_sub(stride).map(|to| (to, back))) {
                let new = bits & open[to] & !reached.words[to];
                if new != 0 {
                    reached.words[to] |= new;
                    pending.push_back(to);
                }
            }
        }
    }
    reached
}

/// Floods a word both ways, doubling the reach at each step.
fn spread(mut reached: u64, open: u64, walls: u64) -> u64 {
    let (mut from_below, mut from_above) = (open & !walls, open & !(walls >> 1));
    for reach in [1, 2, 4, 8, 16, 32] {
        reached |= from_below & reached << reach | from_above & reached >> reach;
        from_below &= from_below << reach;
        from_above &= from_above >> reach;
    }
    reached
}
