//! The keys that give a fill, a source, a drain or an edit its shape.

use glam::{DVec2, DVec3, IVec3, Vec3Swizzles};
use serde::Deserialize;
use zandbak_compute::{Edit, Shape};

/// Far outside any world, and far from overflow.
const MAX_COORDINATE: f64 = 1e6;

/// Declares a table that has the shape keys besides its own. `#[serde(flatten)]` would do it too,
/// but cannot name a misspelt key or its line.
macro_rules! table_with_shape {
    ($(#[$doc:meta])* struct $name:ident { $($own:tt)* }) => {
        $(#[$doc])*
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name {
            r#box: Option<$crate::scene::shapes::Cuboid>,
            sphere: Option<$crate::scene::shapes::Sphere>,
            cylinder: Option<$crate::scene::shapes::Cylinder>,
            cone: Option<$crate::scene::shapes::Cone>,
            line: Option<$crate::scene::shapes::Line>,
            at: Option<glam::DVec3>,
            radius: Option<f64>,
            $($own)*
        }

        impl $name {
            pub(crate) fn solid(&self) -> Result<$crate::scene::shapes::Solid, String> {
                let named = [
                    self.r#box.map(Into::into),
                    self.sphere.map(Into::into),
                    self.cylinder.map(Into::into),
                    self.cone.map(Into::into),
                    self.line.map(Into::into),
                ];
                $crate::scene::shapes::Solid::only_one(named, self.at, self.radius)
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

/// A shape, dragged by `sweep`.
#[derive(Clone, Copy)]
pub struct Solid {
    pub shape: Shape,
    pub sweep: IVec3,
}

impl From<Shape> for Solid {
    fn from(shape: Shape) -> Self {
        Self { shape, sweep: IVec3::ZERO }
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
            sweep: to.saturating_sub(from),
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
        let largest = place.abs().max(lengths).max(self.sweep.as_dvec3().abs()).max_element();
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
        let sweep = turn.rotate(self.sweep.xz().as_dvec2()).round().as_ivec2();
        Some(Self { sweep: self.sweep.with_xz(sweep), ..self })
    }

    /// Fills the whole of it, over anything.
    pub fn edit(self, material: u8) -> Edit {
        Edit { sweep: self.sweep, ..Edit::fill(self.shape, material) }
    }
}

/// Takes the coordinates that a scene is written in to those of its world.
#[derive(Clone, Copy)]
pub struct Frame {
    pub scale: DVec3,
    /// Counter-clockwise, as seen from above.
    pub quarter_turns: u32,
    pub origin: DVec3,
}

impl Frame {
    pub fn scaled(scale: DVec3) -> Self {
        Self { scale, quarter_turns: 0, origin: DVec3::ZERO }
    }

    pub fn is_identity(&self) -> bool {
        (self.scale, self.quarter_turns, self.origin) == (DVec3::ONE, 0, DVec3::ZERO)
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

    pub fn solid(&self, solid @ Solid { shape, sweep }: Solid) -> Solid {
        if self.is_identity() {
            return solid;
        }
        // Round shapes count from the middles of cells.
        let middle = |cell: DVec3| self.point(cell + 0.5) - 0.5;
        let shape = match shape {
            Shape::Box { min, max } => {
                let [a, b] =
                    [min, max].map(|corner| self.point(corner.as_dvec3()).round().as_ivec3());
                // A wall never shrinks to nothing.
                let thinnest = IVec3::splat(min.cmplt(max).all().into());
                Shape::Box { min: a.min(b), max: a.max(b).max(a.min(b).saturating_add(thinnest)) }
            }
            Shape::Sphere { center, radius } => {
                let (center, radius) = (middle(center), self.length(radius));
                Shape::Sphere { center: on_a_cell(center, radius), radius }
            }
            Shape::Cone { base, height, radius, top_radius } => {
                let across = self.scale.xz().min_element();
                let [bottom, top] =
                    [0.0, height].map(|rise| self.point(base + DVec3::Y * rise).y.round());
                let (radius, top_radius) = (radius * across, top_radius * across);
                let base = on_a_cell(middle(base).with_y(bottom), radius.max(top_radius));
                Shape::Cone { base, height: (top - bottom).max(1.0), radius, top_radius }
            }
        };
        Solid { shape, sweep: self.vector(sweep.as_dvec3()).round().as_ivec3() }
    }

    fn vector(&self, vector: DVec3) -> DVec3 {
        (0..self.quarter_turns).fold(vector * self.scale, |v, _| DVec3::new(v.z, v.y, -v.x))
    }
}

/// A shape under a cell wide would hold nothing if it fell between cells.
fn on_a_cell(centre: DVec3, radius: f64) -> DVec3 {
    if radius < 1.0 { centre.round() } else { centre }
}
