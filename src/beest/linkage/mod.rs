//! Planar linkages driven by one crank: the legs of a beest.
//!
//! `file` reads one, `plan` finds the order in which its joints can be placed, and `place` places
//! them, in dual numbers, so that each position comes with its derivatives by the crank angle.

mod change_points;
mod check;
mod file;
mod group;
mod picture;
mod place;
mod plan;
mod swing;

use glam::DVec2;

use place::{Placement, Point};

/// A pin joint.
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    /// Its name in the file.
    pub name: String,
    /// Exact for a fixed joint. For another, roughly where it is at crank angle 0.
    pub at: DVec2,
    /// Whether it belongs to the frame.
    pub fixed: bool,
    /// Whether a beest walks on it.
    pub foot: bool,
}

/// A rigid bar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    /// The joints at its ends, as indices into [`Linkage::joints`].
    pub joints: [usize; 2],
    /// Its length.
    pub length: f64,
}

/// What a linkage's file says, with names resolved to indices.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Definition {
    pub name: String,
    pub joints: Vec<Joint>,
    pub bars: Vec<Bar>,
    pub centre: usize,
    pub tip: usize,
}

/// Where a joint is at some crank angle, and how it moves as the crank turns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JointMotion {
    /// The position.
    pub at: DVec2,
    /// Its first derivative by the crank angle in radians.
    pub rate: DVec2,
    /// Its second derivative.
    pub curve: DVec2,
}

/// A linkage that is known to complete a turn of its crank.
#[derive(Clone, Debug)]
pub struct Linkage {
    definition: Definition,
    placements: Vec<Placement>,
}

impl Linkage {
    /// The name that its file gives it.
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    /// The joints, in the order of the file.
    pub fn joints(&self) -> &[Joint] {
        &self.definition.joints
    }

    /// The bars, in the order of the file.
    pub fn bars(&self) -> &[Bar] {
        &self.definition.bars
    }

    /// The indices of the crank's centre and tip.
    pub fn crank(&self) -> [usize; 2] {
        [self.definition.centre, self.definition.tip]
    }

    pub(crate) fn definition(&self) -> &Definition {
        &self.definition
    }

    /// Every joint, with the crank at this angle counter-clockwise from +x.
    pub fn pose(&self, crank_rad: f64) -> impl Iterator<Item = JointMotion> + use<> {
        let mut points = vec![Point::default(); self.joints().len()];
        place::place_all(&self.placements, crank_rad, &mut points);
        points.into_iter().map(Point::motion)
    }
}

impl PartialEq for Linkage {
    fn eq(&self, other: &Self) -> bool {
        self.definition == other.definition
    }
}

impl TryFrom<Definition> for Linkage {
    type Error = anyhow::Error;

    fn try_from(definition: Definition) -> anyhow::Result<Self> {
        Ok(Self { placements: plan::plan(&definition)?, definition })
    }
}
