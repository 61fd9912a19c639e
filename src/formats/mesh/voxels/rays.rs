//! Where a mesh crosses the lines of a lattice.

use glam::{DVec3, UVec3};

use crate::formats::mesh::{Mesh, Triangle};

/// Moves a lattice off the round numbers on which meshes are modelled, so that its points lie
/// clearly on one side of a face, seen along any axis.
const NUDGE: DVec3 = DVec3::new(1.618_034e-5, 2.718_281e-5, 3.871_593e-5);

/// A point for each cell of a box, and of a margin of one cell round it.
#[derive(Clone, Copy)]
pub struct Lattice {
    /// With the margin.
    pub size: UVec3,
    /// Where its first point is, in the mesh's coordinates.
    origin: DVec3,
}

/// A triangle crossing a line, between a point and the next.
pub struct Hit<'a> {
    pub triangle: &'a Triangle,
    /// The point before it.
    pub before: UVec3,
    /// How far it is from there to the next, from 0 to 1.
    pub along: f64,
    /// Whether the line meets the triangle's front.
    pub is_entry: bool,
}

impl Lattice {
    /// The cells' centres.
    pub fn centres(size: UVec3) -> Self {
        Self { size: size + 2, origin: NUDGE - 0.5 }
    }

    /// Their low corners.
    pub fn corners(size: UVec3) -> Self {
        Self { size: size + 2, origin: NUDGE - 1.0 }
    }

    /// Where a hit on a line along `axis` is, in the mesh's coordinates.
    pub fn position(&self, hit: &Hit, axis: usize) -> DVec3 {
        self.origin + hit.before.as_dvec3() + DVec3::AXES[axis] * hit.along
    }

    /// The nearest cell that is not in the margin.
    pub fn inside(&self, cell: UVec3) -> UVec3 {
        cell.clamp(UVec3::ONE, self.size - 2)
    }

    /// Finds every crossing of the lines along `axis`, by scan conversion. Two triangles work out
    /// their shared edge alike, so a line meets exactly one of them.
    pub fn cast<'a>(&self, mesh: &'a Mesh, axis: usize, mut visit: impl FnMut(Hit<'a>)) {
        let (across, up) = ((axis + 1) % 3, (axis + 2) % 3);
        let points = |from: f64, to: f64, along: usize| {
            from.ceil() as u32..(to.ceil() as u32).min(self.size[along])
        };
        for triangle in &mesh.triangles {
            let mut corners = mesh.corners(triangle).map(|corner| corner - self.origin);
            let is_entry = (corners[1] - corners[0]).cross(corners[2] - corners[0])[axis] < 0.0;
            corners.sort_unstable_by(|a, b| a[up].total_cmp(&b[up]));
            let [low, middle, high] = corners;
            for row in points(low[up], high[up], up) {
                let level = f64::from(row);
                let on_edge =
                    |a: DVec3, b: DVec3| a + (b - a) * ((level - a[up]) / (b[up] - a[up]));
                let long = on_edge(low, high);
                let short =
                    if level < middle[up] { on_edge(low, middle) } else { on_edge(middle, high) };
                let (left, right) =
                    if long[across] < short[across] { (long, short) } else { (short, long) };
                for column in points(left[across], right[across], across) {
                    let share = (f64::from(column) - left[across]) / (right[across] - left[across]);
                    let depth = left[axis] + (right[axis] - left[axis]) * share;
                    let mut before = UVec3::splat((depth as u32).min(self.size[axis] - 2));
                    (before[across], before[up]) = (column, row);
                    visit(Hit {
                        triangle,
                        before,
                        along: depth - f64::from(before[axis]),
                        is_entry,
                    });
                }
            }
        }
    }
}
