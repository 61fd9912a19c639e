//! The keys that give a fill, a source, a drain or an edit its shape.

use glam::{DVec2, DVec3, IVec3, Vec3Swizzles};
use serde::Deserialize;
use zandbak_compute::{Edit, Shape};

/// Far outside any world, and far from overflow.
pub const MAX_COORDINATE: f64 = 1e6;

/// Declares a table that has the shape keys besides its own. `#[serde(flatten)]` would do it too,
/// but cannot name a misspelt key or its line.
macro_rules! table_with_shape {
    ($(#[$doc:meta])* struct $name:ident { $($own:tt)* }) => {
        $(#[$doc])*
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name {
            r#box: Option<$crate::formats::scene::shapes::Cuboid>,
            sphere: Option<$crate::formats::scene::shapes::Sphere>,
            cylinder: Option<$crate::formats::scene::shapes::Cylinder>,
            cone: Option<$crate::formats::scene::shapes::Cone>,
            line: Option<$crate::formats::scene::shapes::Line>,
            at: Option<glam::DVec3>,
            radius: Option<f64>,
            $($own)*
        }

        impl $name {
            #[allow(dead_code, reason = "only an edit can do without a shape")]
            pub(crate) fn has_shape(&self) -> bool {
                self.named_shapes().iter().any(Option::is_some)
                    || self.at.is_some()
                    || self.radius.is_some()
            }

            pub(crate) fn solid(&self) -> Result<$crate::formats::scene::shapes::Solid, String> {
                $crate::formats::scene::shapes::Solid::only_one(self.named_shapes(), self.at, self.radius)
            }

            fn named_shapes(&self) -> [Option<$crate::formats::scene::shapes::Solid>; 5] {
                [
                    self.r#box.map(Into::into),
                    self.sphere.map(Into::into),
                    self.cylinder.map(Into::into),
                    self.cone.map(Into::into),
                    self.line.map(Into::into),
                ]
            }
        }
    };
}
pub(crate) use table_with_shape;

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cuboid {
    min: IVec3,
    max: IVec3,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sphere {
    #[serde(alias = "centre")]
    center: DVec3,
    radius: f64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cylinder {
    base: DVec3,
    height: f64,
    radius: f64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cone {
    base: DVec3,
    height: f64,
    radius: f64,
    #[serde(default)]
    top_radius: f64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    from: IVec3,
    to: IVec3,
    #[serde(default)]
    radius: f64,
}

/// A shape, dragged by `sweep`. That is rounded last, so that lines which meet still do when they are turned or scaled.
#[derive(Clone, Copy)]
pub struct Solid {
    pub shape: Shape,
    pub sweep: DVec3,
}

impl From<Shape> for Solid {
    fn from(shape: Shape) -> Self {
        Self { shape, sweep: DVec3::ZERO }
    }
}

impl From<Cuboid> for Solid {
    fn from(Cuboid { min, max }: Cuboid) -> Self {
        Shape::Box { min, max }.into()
    }
}

impl From<Sphere> for Solid {
    fn from(Sphere { center, radius }: Sphere) -> Self {
        Shape::Sphere { center, radius }.into()
    }
}

impl From<Cylinder> for Solid {
    fn from(Cylinder { base, height, radius }: Cylinder) -> Self {
        Shape::Cone { base, height, radius, top_radius: radius }.into()
    }
}

impl From<Cone> for Solid {
    fn from(Cone { base, height, radius, top_radius }: Cone) -> Self {
        Shape::Cone { base, height, radius, top_radius }.into()
    }
}

impl From<Line> for Solid {
    fn from(Line { from, to, radius }: Line) -> Self {
        Self {
            shape: Shape::Sphere { center: from.as_dvec3(), radius },
            sweep: to.saturating_sub(from).as_dvec3(),
        }
    }
}

impl Solid {
    /// The one shape that a table gives, by name or as `at` and `radius`.
    pub fn only_one(
        named: [Option<Self>; 5],
        at: Option<DVec3>,
        radius: Option<f64>,
    ) -> Result<Self, String> {
        let ball = at.map(|center| Sphere { center, radius: radius.unwrap_or(0.0) }.into());
        let mut given = named.into_iter().chain([ball]).flatten();
        match (given.next(), given.next()) {
            (Some(_), None) if at.is_none() && radius.is_some() => {
                Err("`radius` goes with `at`, or inside a shape".into())
            }
            (Some(_), None) if radius.is_none() && at.is_some_and(|at| at != at.round()) => {
                Err("with no `radius`, `at` is one cell, so it takes whole numbers".into())
            }
            (Some(solid), None) => solid.checked(),
            _ => {
                Err("give exactly one of `box`, `sphere`, `cylinder`, `cone`, `line` and `at`"
                    .into())
            }
        }
    }

    fn checked(self) -> Result<Self, String> {
        let (place, lengths) = match self.shape {
            Shape::Box { min, max } if min.cmpgt(max).any() => {
                return Err(format!("the box's `min`, {min}, is past its `max`, {max}"));
            }
            Shape::Box { .. } => return Ok(self),
            Shape::Sphere { center, radius } => (center, DVec3::splat(radius)),
            Shape::Cone { base, height, radius, top_radius } => {
                (base, DVec3::new(height, radius, top_radius))
            }
        };
        if lengths.min_element() < 0.0 {
            return Err("a radius or a height cannot be negative".into());
        }
        let largest = place.abs().max(lengths).max(self.sweep.abs()).max_element();
        if largest > MAX_COORDINATE {
            return Err(format!("{largest:e} is too large: the limit is {MAX_COORDINATE} cells"));
        }
        Ok(self)
    }

    /// A copy of a round shape, turned about the upright line through `axis`.
    pub fn turned(mut self, axis: DVec2, radians: f64) -> Option<Self> {
        let turn = DVec2::new(libm::cos(radians), libm::sin(radians));
        let (Shape::Sphere { center: place, .. } | Shape::Cone { base: place, .. }) =
            &mut self.shape
        else {
            return None;
        };
        *place = place.with_xz(axis + turn.rotate(place.xz() - axis));
        Some(Self { sweep: self.sweep.with_xz(turn.rotate(self.sweep.xz())), ..self })
    }

    /// The cells, each joined to the last by a face, along a line that is too thin to be sure of that by itself.
    pub fn spine(self) -> Vec<IVec3> {
        let Shape::Sphere { center, radius: ..1.5 } = self.shape else { return Vec::new() };
        let start = center.round().as_ivec3();
        let way = (center + self.sweep).round() - center.round();
        let steps = way.abs().max_element();
        let mut cell = start;
        let mut cells = Vec::from_iter((steps > 0.0).then_some(cell));
        for step in 1..=steps as u32 {
            let stop = start + (way * f64::from(step) / steps).round().as_ivec3();
            for axis in 0..3 {
                if cell[axis] != stop[axis] {
                    cell[axis] = stop[axis];
                    cells.push(cell);
                }
            }
        }
        cells
    }

    /// Fills the whole of it, over anything.
    pub fn edit(self, material: u8) -> Edit {
        Edit { sweep: self.sweep.round().as_ivec3(), ..Edit::fill(self.shape, material) }
    }
}
