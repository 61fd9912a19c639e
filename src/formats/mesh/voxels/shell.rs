//! A mesh as a wall through which nothing leaks, not even between the corners of cells.

use glam::{IVec3, UVec3};

use super::bits::Bits;
use super::rays::Lattice;
use crate::formats::mesh::Mesh;

/// A gap in the mesh of up to this share of its wall is a flaw, and a larger one is a vessel's mouth.
const LARGEST_FLAW: f64 = 0.02;

/// The cells that the faces touch, and the outer `wall` layers of `solid` but for its wide openings.
pub fn of(mesh: &Mesh, size: UVec3, solid: &Bits, wall: u32) -> Bits {
    let touched = touched(mesh, Lattice::corners(size));
    let within_wall = |of: Bits| {
        (0..wall).fold(of, |near, _| near.dilated().combined(solid, |near, solid| near & solid))
    };
    let mut rim = within_wall(solid.clone().inverted());
    let mut gaps = rim.clone().combined(&within_wall(touched.clone()), |rim, near| rim & !near);
    let largest_flaw = (rim.count() as f64 * LARGEST_FLAW) as usize;
    for word in 0..gaps.words.len() {
        while let Some(first) = gaps.first_in(word) {
            let gap = take_connected(&mut gaps, first);
            if gap.len() > largest_flaw {
                gap.into_iter().for_each(|cell| rim.toggle(cell));
            }
        }
    }
    rim.combined(&touched, |a, b| a | b)
}

/// A surface touches the four cells round each edge that it crosses.
fn touched(mesh: &Mesh, lattice: Lattice) -> Bits {
    let mut touched = Bits::empty(lattice.size);
    for axis in 0..3 {
        let [a, b] = [1, 2].map(|turn| UVec3::AXES[(axis + turn) % 3]);
        lattice.cast(mesh, axis, |hit| {
            for back in [UVec3::ZERO, a, b, a + b] {
                touched.insert(lattice.inside(hit.before.saturating_sub(back)));
            }
        });
    }
    touched
}

/// Removes the cells that are joined to `first`, by a face, an edge or a corner.
fn take_connected(cells: &mut Bits, first: UVec3) -> Vec<UVec3> {
    cells.toggle(first);
    let (mut taken, mut next) = (vec![first], 0);
    while let Some(&cell) = taken.get(next) {
        for step in (0..27).map(|at| IVec3::new(at % 3, at / 3 % 3, at / 9) - 1) {
            let neighbour = cell.wrapping_add_signed(step);
            if cells.contains(neighbour) {
                cells.toggle(neighbour);
                taken.push(neighbour);
            }
        }
        next += 1;
    }
    taken
}
