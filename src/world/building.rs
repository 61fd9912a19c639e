//! Writing the cells of a world that is being built, for scenes and for files that open as one.

use glam::{I64Vec3, IVec3, UVec3};
use zandbak_compute::materials::MaterialState;
use zandbak_compute::random::first_shade;
use zandbak_compute::{Cells, Edit, Shape};

use crate::World;

/// What terrain is made of, unless a scene says otherwise.
pub(crate) const GROUND: &str = "sand";

impl World {
    /// Fills each column, `x` fastest, from the floor up to its height.
    pub(crate) fn raise_ground(&mut self, columns: &[u32], form: &MaterialState) {
        let size = self.cells.size();
        for (z, heights) in (0..).zip(columns.chunks(size.x as usize)) {
            for y in 0..heights.iter().copied().max().unwrap_or(0).min(size.y) {
                for ((x, cell), &height) in (0..).zip(self.cells.line_mut(y, z)).zip(heights) {
                    if y < height {
                        *cell = form.new_cell(first_shade(UVec3::new(x, y, z)));
                    }
                }
            }
        }
    }

    /// Copies in those of `cells` that are not air, with their low corner `at`, as far as they fit.
    pub(crate) fn stamp(&mut self, cells: &Cells, at: IVec3) {
        let (at, air) = (at.as_i64vec3(), self.materials.empty());
        let min = at.max(I64Vec3::ZERO);
        let max = (at + cells.size().as_i64vec3()).min(self.cells.size().as_i64vec3());
        if min.cmpge(max).any() {
            return;
        }
        let (from, to) = ((min - at).as_uvec3(), min.as_uvec3());
        for (y, z) in lines((max - min).as_uvec3()) {
            let source = &cells.line(from.y + y, from.z + z)[from.x as usize..];
            let target = &mut self.cells.line_mut(to.y + y, to.z + z)[to.x as usize..];
            for (cell, &code) in target.iter_mut().zip(source).filter(|(_, code)| **code != air) {
                *cell = code;
            }
        }
    }
}

/// Why a shape, dragged by `sweep`, covers no cell of a world of this size, if it covers none.
pub(crate) fn why_no_cells(shape: Shape, sweep: IVec3, size: UVec3) -> Option<String> {
    if (Edit { sweep, ..Edit::fill(shape, 0) }).spans(size).next().is_some() {
        return None;
    }
    let ((low, high), last) = (shape.bounds(), size - 1);
    Some(match shape {
        Shape::Box { min, max } if min.cmpge(max).any() => {
            "is an empty box: `max` is exclusive, so it must be above `min` on every axis".into()
        }
        _ if low.cmpgt(high).any()
            || low.min_element() >= 0.0 && high.cmple(last.as_dvec3()).all() =>
        {
            "is too small to hold a cell".into()
        }
        _ => format!("is wholly outside the world, whose cells are from [0, 0, 0] to {last}"),
    })
}

/// The same for a box of cells with its low corner `at`.
pub(crate) fn why_no_stamp(cells: &Cells, at: IVec3, size: UVec3) -> Option<String> {
    let max = at.saturating_add_unsigned(cells.size().max(UVec3::ONE));
    why_no_cells(Shape::Box { min: at, max }, IVec3::ZERO, size)
}

/// The `y` and `z` of each line of cells in a box of this size, in the order that they are held in.
pub(crate) fn lines(size: UVec3) -> impl Iterator<Item = (u32, u32)> {
    (0..size.y).flat_map(move |y| (0..size.z).map(move |z| (y, z)))
}

/// For each column, `x` fastest, one more than the height of its highest cell that passes `test`.
pub(crate) fn tops<T: Copy>(cells: &Cells<T>, test: impl Fn(T) -> bool) -> Vec<u32> {
    let size = cells.size();
    let mut tops = vec![0; size.x as usize * size.z as usize];
    for (y, z) in lines(size) {
        for (top, &code) in tops[(z * size.x) as usize..].iter_mut().zip(cells.line(y, z)) {
            *top = if test(code) { y + 1 } else { *top };
        }
    }
    tops
}
