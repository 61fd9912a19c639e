//! Where a tool lands.

use glam::{IVec3, Vec3};
use zandbak_compute::pick::{Ray, Sighting};

use super::editor::Editor;
use super::slicing::Layered;
use crate::Code;

/// How far outside the world's edge, as a share of its size, the floor can still be aimed at.
const FLOOR_MARGIN: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub ray: Ray,
    /// How far along the ray it is.
    pub distance: f32,
    /// The cell that is pointed at. For the world's floor, it is just below the world.
    pub cell: IVec3,
    /// The way out of that cell towards the eye. In the air and on a slice there is none.
    pub normal: IVec3,
    /// What the cell holds, if that is known.
    pub code: Option<Code>,
    /// A gas in front of it.
    pub haze: Option<Code>,
    /// The axis of the slice that it lies on.
    pub slice_axis: Option<usize>,
}

impl Aim {
    /// On the slice if the ray crosses that, and else in the air at `reach`, or with none on a surface.
    pub fn of(editor: &Editor, ray: Ray, sighting: Sighting, reach: Option<f32>) -> Option<Self> {
        let size = editor.session.sandbox().size().as_vec3();
        let Sighting { hit, haze } = sighting;
        let on_slice = editor.slice.and_then(|slice| {
            let from_hidden_side = (ray.direction[slice.axis] > 0.0) == slice.hides_low;
            let distance = ray.crosses(slice.axis, slice.at as f32).filter(|_| from_hidden_side)?;
            let mut cell = ray.at(distance).floor().as_ivec3();
            cell[slice.axis] = slice.layer() as i32;
            let code = hit.filter(|hit| hit.cell == cell).map(|hit| hit.code);
            let aim = Self {
                cell,
                code,
                haze,
                slice_axis: Some(slice.axis),
                ..Self::in_air(ray, distance)
            };
            (cell.min_element() >= 0 && cell.as_vec3().cmplt(size).all()).then_some(aim)
        });
        let in_air = || reach.map(|distance| Self::in_air(ray, distance));
        let on_surface = || {
            let (cell, normal, code) = hit.map(|hit| (hit.cell, hit.normal, Some(hit.code)))?;
            Some(Self { cell, normal, code, haze, ..Self::in_air(ray, hit?.distance) })
        };
        on_slice.or_else(in_air).or_else(on_surface).or_else(|| Self::on_floor(ray, size, haze))
    }

    pub fn in_air(ray: Ray, distance: f32) -> Self {
        let cell = ray.at(distance).floor().as_ivec3();
        Self { ray, distance, cell, normal: IVec3::ZERO, code: None, haze: None, slice_axis: None }
    }

    /// Where another ray meets this one's slice or, off a slice, its level.
    pub fn level_with(&self, ray: Ray, farthest: f32) -> Self {
        let axis = self.slice_axis.unwrap_or(1);
        let distance = ray.crosses(axis, self.point()[axis]).unwrap_or(farthest).min(farthest);
        let mut cell = ray.at(distance).floor().as_ivec3();
        cell[axis] = self.cell[axis];
        Self { ray, distance, cell, code: None, haze: None, ..*self }
    }

    pub fn point(&self) -> Vec3 {
        self.ray.at(self.distance)
    }

    /// The cell in front of the one that is pointed at, where something new goes.
    pub fn open_cell(&self) -> IVec3 {
        self.cell + self.normal
    }

    pub fn is_on_surface(&self) -> bool {
        self.normal != IVec3::ZERO
    }

    fn on_floor(ray: Ray, size: Vec3, haze: Option<Code>) -> Option<Self> {
        let distance = ray.crosses(1, 0.0)?;
        let point = ray.at(distance).with_y(0.0);
        let nearest = point.clamp(Vec3::ZERO, size - 1.0);
        let cell = nearest.as_ivec3().with_y(-1);
        let aim = Self { cell, normal: IVec3::Y, haze, ..Self::in_air(ray, distance) };
        (point.distance(nearest) <= 1.0 + FLOOR_MARGIN * size.max_element()).then_some(aim)
    }
}
