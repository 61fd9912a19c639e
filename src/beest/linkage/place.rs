//! Places joints at a crank angle. The arithmetic is in dual numbers, which carry the derivatives.

use glam::DVec2;
use num_dual::{Dual2_64, DualNum};

use super::JointMotion;
use super::change_points::{self, ChangePoint};
use super::group::Group;

/// A dyad whose slack is below this has stretched straight or folded shut.
pub(super) const NO_SLACK: f64 = 1e-12;

/// A position, with its first and second derivatives by the crank angle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub x: Dual2_64,
    pub y: Dual2_64,
}

impl Point {
    pub fn still(at: DVec2) -> Self {
        Self { x: at.x.into(), y: at.y.into() }
    }

    pub fn at(self) -> DVec2 {
        DVec2::new(self.x.re, self.y.re)
    }

    pub fn motion(self) -> JointMotion {
        let Self { x, y } = self;
        JointMotion { at: self.at(), rate: DVec2::new(x.v1, y.v1), curve: DVec2::new(x.v2, y.v2) }
    }

    pub fn distance_squared(self, other: Self) -> Dual2_64 {
        let (dx, dy) = (other.x - self.x, other.y - self.y);
        dx * dx + dy * dy
    }

    /// The point `along` the way to `other` and `left` of that line, both in lengths of the line.
    fn offset_towards(self, other: Self, along: Dual2_64, left: Dual2_64) -> Self {
        let (dx, dy) = (other.x - self.x, other.y - self.y);
        Self { x: self.x + dx * along - dy * left, y: self.y + dy * along + dx * left }
    }
}

impl Default for Point {
    fn default() -> Self {
        Self::still(DVec2::ZERO)
    }
}

/// How to place a joint, given those placed before it.
#[derive(Clone, Debug)]
pub(super) enum Placement {
    /// On the frame.
    Fixed { joint: usize, at: DVec2 },
    /// At the tip of the crank.
    Crank { joint: usize, centre: DVec2, radius: f64 },
    /// At a constant offset in the frame of two rigidly joined parents. Unlike crossing two
    /// circles, this stays exact when all three are in line.
    Carried { joint: usize, parents: [usize; 2], offset: DVec2 },
    /// Where two circles about the parents cross, on the left (1) or right (-1) of their line until
    /// the first change point.
    Dyad {
        joint: usize,
        parents: [usize; 2],
        lengths: [f64; 2],
        side: f64,
        changes: Vec<ChangePoint>,
    },
    /// Together with others, where no one of them can be placed first.
    Group(Group),
}

/// How near a joint is to jamming, which it does as `amount` falls to zero.
#[derive(Clone, Copy)]
pub(super) struct Slack {
    pub joint: usize,
    pub amount: Dual2_64,
}

/// The apex of a triangle on the base from `a` to `b`, in lengths of that base: how far along it
/// is, and the square of its height, which is negative if the sides do not meet.
pub(super) fn apex(a: Point, b: Point, [to_a, to_b]: [f64; 2]) -> (Dual2_64, Dual2_64) {
    let per_base_squared = a.distance_squared(b).recip();
    let along = per_base_squared * (0.5 * (to_a * to_a - to_b * to_b)) + 0.5;
    (along, per_base_squared * (to_a * to_a) - along * along)
}

/// Fills in `points` at a crank angle, and returns the joint with the least slack.
pub(super) fn place_all(placements: &[Placement], angle: f64, points: &mut [Point]) -> Slack {
    let mut least = Slack { joint: 0, amount: f64::INFINITY.into() };
    let mut note = |slack: Slack| {
        // What follows a jam is meaningless, so the first one stands.
        let amount = if slack.amount.re.is_nan() { (-1.0).into() } else { slack.amount };
        if least.amount.re > NO_SLACK && amount.re < least.amount.re {
            least = Slack { amount, ..slack };
        }
    };
    for placement in placements {
        match *placement {
            Placement::Fixed { joint, at } => points[joint] = Point::still(at),
            Placement::Crank { joint, centre, radius } => {
                // Seeded by hand, as the dual numbers' own sine is the platform's and not libm's.
                let (sin, cos) = libm::sincos(angle);
                points[joint] = Point {
                    x: Dual2_64::new(cos, -sin, -cos) * radius + centre.x,
                    y: Dual2_64::new(sin, cos, -sin) * radius + centre.y,
                };
            }
            Placement::Carried { joint, parents: [a, b], offset } => {
                points[joint] =
                    points[a].offset_towards(points[b], offset.x.into(), offset.y.into());
            }
            Placement::Dyad { joint, parents: [a, b], lengths, side, ref changes } => {
                let (along, amount) = apex(points[a], points[b], lengths);
                let height = change_points::height_near(changes, angle).unwrap_or_else(|| {
                    note(Slack { joint, amount });
                    let height = if amount.re > NO_SLACK { amount.sqrt() } else { 0.0.into() };
                    height * change_points::side_at(changes, angle)
                });
                points[joint] = points[a].offset_towards(points[b], along, height * side);
            }
            Placement::Group(ref group) => note(group.place(angle, points)),
        }
    }
    least
}
