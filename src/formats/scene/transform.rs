//! From the coordinates that a scene or a group is written in to those of its world.

use glam::{DVec2, DVec3, IVec3, UVec3, Vec3Swizzles};
use zandbak_compute::Shape;

use super::shapes::Solid;
use crate::Viewpoint;
use crate::beest::BeestSpec;

/// A stretch along each axis, then quarter turns, then a shift.
#[derive(Clone, Copy, PartialEq)]
pub struct Transform {
    pub scale: DVec3,
    /// Counter-clockwise, as seen from above.
    pub quarter_turns: u32,
    pub origin: DVec3,
    /// The world's far corner, past which rounding must not push a box.
    pub end: IVec3,
}

impl Transform {
    pub const IDENTITY: Self = Self::scaled(DVec3::ONE);

    pub const fn scaled(scale: DVec3) -> Self {
        Self { scale, quarter_turns: 0, origin: DVec3::ZERO, end: IVec3::MAX }
    }

    /// From a scene that is written for one size to a world of another.
    pub fn resizing(written: UVec3, size: UVec3) -> Self {
        if written == size {
            return Self::IDENTITY;
        }
        Self { end: size.as_ivec3(), ..Self::scaled(size.as_dvec3() / written.as_dvec3()) }
    }

    /// A point, where whole numbers are the corners of cells.
    pub fn point(&self, point: DVec3) -> DVec3 {
        self.origin + self.vector(point)
    }

    /// A point on the floor.
    pub fn spot(&self, spot: DVec2) -> DVec2 {
        self.point(DVec3::new(spot.x, 0.0, spot.y)).xz()
    }

    /// A size along `x` and `z`.
    pub fn extent(&self, extent: DVec2) -> DVec2 {
        self.vector(DVec3::new(extent.x, 0.0, extent.y)).xz().abs()
    }

    /// A length that has no direction.
    pub fn length(&self, length: f64) -> f64 {
        length * self.scale.min_element()
    }

    /// A velocity, whose parabola is then stretched as the scene is.
    pub fn velocity(&self, velocity: DVec3) -> DVec3 {
        self.vector(velocity) / self.scale.y.sqrt()
    }

    pub fn solid(&self, solid @ Solid { shape, sweep }: Solid) -> Solid {
        if *self == Self::IDENTITY {
            return solid;
        }
        // Round shapes count from the middles of cells.
        let middle = |cell: DVec3| self.point(cell + 0.5) - 0.5;
        let mut sweep = self.vector(sweep);
        let shape = match shape {
            Shape::Box { min, max } => {
                let [a, b] = [min, max].map(|corner| self.point(corner.as_dvec3()));
                let (low, high) = (a.min(b).round().as_ivec3(), a.max(b).round().as_ivec3());
                let is_inside = a.min(b).cmplt(self.end.as_dvec3());
                let low = IVec3::select(is_inside, low.min(self.end - 1), low);
                // A wall never shrinks to nothing.
                let thinnest = IVec3::splat(min.cmplt(max).all().into());
                Shape::Box { min: low, max: high.max(low.saturating_add(thinnest)) }
            }
            Shape::Sphere { center, radius } => {
                let (center, radius) = (middle(center), self.length(radius));
                let start = on_a_cell(center, radius);
                sweep = on_a_cell(center + sweep, radius) - start;
                Shape::Sphere { center: start, radius }
            }
            Shape::Cone { base, height, radius, top_radius } => {
                let across = self.scale.xz().min_element();
                let [mut bottom, top] =
                    [0.0, height].map(|rise| self.point(base + DVec3::Y * rise).y.round());
                // A root never shrinks to nothing.
                if base.y <= -1.0 {
                    bottom = bottom.min(self.origin.y - 1.0);
                }
                let (radius, top_radius) = (radius * across, top_radius * across);
                let base = on_a_cell(middle(base).with_y(bottom), radius.max(top_radius));
                Shape::Cone { base, height: (top - bottom).max(1.0), radius, top_radius }
            }
        };
        Solid { shape, sweep }
    }

    /// A camera keeps its direction, and backs off as far as the side that grew most asks.
    pub fn viewpoint(&self, Viewpoint { eye, target }: Viewpoint) -> Viewpoint {
        let scale = self.scale.as_vec3();
        let eye = eye * scale.max_element() + target * (scale - scale.max_element());
        Viewpoint { eye, target: target * scale }
    }

    /// A beest shrinks with its world, but while it fits it stays tall enough to step over a cell.
    pub fn beest(&self, spec: &BeestSpec, world_size: UVec3) -> BeestSpec {
        const SMALLEST_WALKER: f64 = 0.4;
        const SCALES_THAT_WORK: [f64; 2] = [0.1, 4.0];
        const CELLS_OF_ROOM_AT_SCALE_ONE: f64 = 128.0;
        if *self == Self::IDENTITY {
            return spec.clone();
        }
        let fitting = f64::from(world_size.min_element()) / CELLS_OF_ROOM_AT_SCALE_ONE;
        let scale = spec.scale * self.scale.xz().min_element();
        BeestSpec {
            at: self.spot(spec.at.into()).into(),
            scale: scale
                .max(SMALLEST_WALKER.min(spec.scale))
                .min(fitting)
                .clamp(SCALES_THAT_WORK[0], SCALES_THAT_WORK[1]),
            height: spec.height * self.scale.y,
            ..spec.clone()
        }
    }

    fn vector(&self, vector: DVec3) -> DVec3 {
        (0..self.quarter_turns).fold(vector * self.scale, |v, _| DVec3::new(v.z, v.y, -v.x))
    }
}

/// A shape under a cell wide would hold nothing if it fell between cells.
fn on_a_cell(centre: DVec3, radius: f64) -> DVec3 {
    if radius < 1.0 { centre.round() } else { centre }
}
