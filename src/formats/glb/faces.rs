//! A world's visible faces, merged into rectangles. A cell shows a face where its neighbour is
//! see-through, unless both are, and of one material.

use anyhow::{Result, ensure};
use glam::{U16Vec3, UVec3};
use zandbak_compute::{Cells, Code};

use crate::world::building::lines;

/// The most faces, after those along `x` are joined, and the most rectangles.
const MAX_STRIPS: usize = 1 << 25;
const MAX_QUADS: usize = 1 << 23;

/// What meshing needs to know of a code.
#[derive(Clone, Copy)]
pub struct Kind {
    pub id: u8,
    pub is_see_through: bool,
    /// Faces merge within a look. A gas has none.
    pub look: Option<u16>,
}

impl Kind {
    fn shows_to(self, other: Self) -> bool {
        other.is_see_through && !(self.is_see_through && self.id == other.id)
    }
}

/// One side of a box of cells that is one cell thick.
#[derive(Clone, Copy)]
pub struct Quad {
    pub look: u16,
    /// 0 to 5 for +x, -x, +y, -y, +z and -z.
    side: u8,
    min: U16Vec3,
    size: U16Vec3,
}

impl Quad {
    /// Counter-clockwise, as seen from outside.
    pub fn corners(&self) -> [UVec3; 4] {
        let (axis, is_positive) = (usize::from(self.side / 2), self.side.is_multiple_of(2));
        let [out, u, v] =
            [0, 1, 2].map(|turn| UVec3::AXES[(axis + turn) % 3] * self.size.as_uvec3());
        let (first, u, v) = match is_positive {
            true => (self.min.as_uvec3() + out, u, v),
            false => (self.min.as_uvec3(), v, u),
        };
        [first, first + u, first + u + v, first + v]
    }
}

/// The rectangles, in order of their looks. `kinds` is indexed by code.
pub fn quads(cells: &Cells, kinds: &[Kind], air: Code) -> Result<Vec<Quad>> {
    let too_many = || "the world has too many faces for a .glb; save it as a .vti".to_owned();
    let (size, mut quads) = (cells.size(), Vec::new());
    let outside = vec![air; size.x as usize];
    let line_at = |y, z| if y < size.y && z < size.z { cells.line(y, z) } else { &outside };
    let mut padded = vec![air; size.x as usize + 2];
    for (y, z) in lines(size).filter(|&(y, z)| cells.line(y, z) != outside) {
        let line = cells.line(y, z);
        padded[1..=line.len()].copy_from_slice(line);
        let (below, behind) = (line_at(y.wrapping_sub(1), z), line_at(y, z.wrapping_sub(1)));
        let neighbours =
            [&padded[2..], &padded, line_at(y + 1, z), below, line_at(y, z + 1), behind];
        for (side, beyond) in (0..).zip(neighbours) {
            for (x, (&code, &other)) in (0..).zip(line.iter().zip(beyond)) {
                let (kind, other) = (kinds[usize::from(code)], kinds[usize::from(other)]);
                if let Some(look) = kind.look.filter(|_| kind.shows_to(other)) {
                    let min = UVec3::new(x, y, z).as_u16vec3();
                    let face = Quad { look, side, min, size: U16Vec3::ONE };
                    if !quads.last_mut().is_some_and(|last| join(last, &face, 0)) {
                        quads.push(face);
                    }
                }
            }
        }
        ensure!(quads.len() <= MAX_STRIPS, too_many());
    }
    for axis in [2, 1] {
        quads.sort_unstable_by_key(|quad| (row_of(quad, axis), quad.min[axis]));
        quads.dedup_by(|next, last| join(last, next, axis));
    }
    ensure!(quads.len() <= MAX_QUADS, too_many());
    Ok(quads)
}

/// What quads must share to be joined along an axis.
fn row_of(quad: &Quad, axis: usize) -> (u16, u8, [u16; 4]) {
    let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
    (quad.look, quad.side, [quad.min[a], quad.min[b], quad.size[a], quad.size[b]])
}

/// Extends `first` over `next`, if that goes on from it along an axis of their plane.
fn join(first: &mut Quad, next: &Quad, axis: usize) -> bool {
    let is_joined = usize::from(first.side / 2) != axis
        && first.min[axis] + first.size[axis] == next.min[axis]
        && row_of(first, axis) == row_of(next, axis);
    if is_joined {
        first.size[axis] += next.size[axis];
    }
    is_joined
}
