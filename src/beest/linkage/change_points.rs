//! Change points: angles at which a joint's two bars fall in line and the crank turns on, as a
//! parallelogram's do twice a turn.
//!
//! There the joint can go either way. It keeps its momentum, so it crosses its parents' line. Its height
//! over that line is the root of a vanishing difference, which loses every digit, so near the point it
//! follows the quintic that joins the two sides.

use std::f64::consts::{PI, TAU};

use num_dual::{Dual2_64, DualNum};

use super::check::BAR_TOLERANCE;
use super::place::{NO_SLACK, Point, apex};

/// Angles at which a turn is searched.
const STEPS: usize = 360;
/// How far the quintic reaches each way, in radians.
const REACH: f64 = 0.04;

#[derive(Clone, Debug)]
pub(super) struct ChangePoint {
    /// From 0 up to a turn.
    angle: f64,
    /// The height as it rises through zero, by powers of the angle from there in units of `REACH`.
    quintic: [f64; 6],
}

/// The change points of a joint on bars of these lengths, in order. `parents` places their other ends.
///
/// After an odd number the joint would end the turn on its other side, so those are left to jam.
pub(super) fn find(parents: impl Fn(f64) -> [Point; 2], lengths: [f64; 2]) -> Vec<ChangePoint> {
    let height_squared = |angle| {
        let [a, b] = parents(angle);
        apex(a, b, lengths).1
    };
    let is_in_line = |angle: &f64| {
        let ([a, b], [to_a, to_b]) = (parents(*angle), lengths);
        let gaps = [to_a + to_b, (to_a - to_b).abs()].map(|reach| reach - a.at().distance(b.at()));
        gaps.iter().any(|gap| gap.abs() <= BAR_TOLERANCE * to_a.max(to_b))
    };
    // Half a step off, since drawings put change points at whole degrees.
    let angles = (0..=STEPS).map(|step| TAU * (step as f64 + 0.5) / STEPS as f64);
    let falling: Vec<_> = angles.map(|angle| (angle, height_squared(angle).v1 < 0.0)).collect();
    let turns = falling.array_windows().filter(|[(_, fell), (_, falls)]| *fell && !falls);
    let lowest = turns.map(|&[(mut before, _), (mut after, _)]| {
        for _ in 0..50 {
            let middle = before.midpoint(after);
            *(if height_squared(middle).v1 < 0.0 { &mut before } else { &mut after }) = middle;
        }
        after % TAU
    });
    let through = |angle: f64| {
        let [before, after] = [-REACH, REACH].map(|by| height_squared(angle + by));
        let quintic = quintic_between(-before.sqrt(), after.sqrt());
        (before.re.min(after.re) > NO_SLACK).then_some(ChangePoint { angle, quintic })
    };
    let mut points: Vec<_> = lowest.filter(is_in_line).filter_map(through).collect();
    points.sort_by(|a, b| a.angle.total_cmp(&b.angle));
    let mut pairs = points.iter().zip(points.iter().cycle().skip(1));
    let are_apart = pairs.all(|(point, next)| point.angle_to(next.angle).abs() > 2.0 * REACH);
    if are_apart && points.len().is_multiple_of(2) { points } else { Vec::new() }
}

/// The signed height at an angle within reach of a change point, for a joint that starts on the left.
pub(super) fn height_near(points: &[ChangePoint], angle: f64) -> Option<Dual2_64> {
    let index = points.iter().position(|point| point.angle_to(angle).abs() < REACH)?;
    let t = Dual2_64::new(points[index].angle_to(angle) / REACH, 1.0 / REACH, 0.0);
    let height =
        points[index].quintic.iter().rfold(Dual2_64::from(0.0), |sum, term| sum * t + *term);
    Some(height * side_after(index + 1))
}

/// Which side such a joint is on at any other angle.
pub(super) fn side_at(points: &[ChangePoint], angle: f64) -> f64 {
    side_after(points.partition_point(|point| point.angle <= angle.rem_euclid(TAU)))
}

fn side_after(crossings: usize) -> f64 {
    if crossings.is_multiple_of(2) { 1.0 } else { -1.0 }
}

impl ChangePoint {
    /// The shorter way round.
    fn angle_to(&self, angle: f64) -> f64 {
        (angle - self.angle + PI).rem_euclid(TAU) - PI
    }
}

/// Hermite's: it has these values and two derivatives at -1 and at 1.
fn quintic_between(before: Dual2_64, after: Dual2_64) -> [f64; 6] {
    let part = |sign: f64| {
        let value = (after.re + sign * before.re) / 2.0;
        let slope = (after.v1 - sign * before.v1) / 2.0 * REACH;
        (value, slope, (after.v2 + sign * before.v2) / 2.0 * REACH * REACH)
    };
    let (even, slope, curve) = part(1.0);
    let fourth = (curve - slope) / 8.0;
    let second = slope / 2.0 - 2.0 * fourth;
    let (odd, slope, curve) = part(-1.0);
    let fifth = (curve - 3.0 * (slope - odd)) / 8.0;
    let third = (slope - odd) / 2.0 - 2.0 * fifth;
    [even - second - fourth, odd - third - fifth, second, third, fourth, fifth]
}
