//! Joints that hold one another, such as a triangle hung from three bars.
//!
//! No one of them has two placed neighbours, so they are solved together by Newton's method. It
//! starts from a path traced once around the turn, which keeps it on one assembly branch.

use std::f64::consts::TAU;

use glam::DVec2;
use num_dual::Dual2_64;

use super::Bar;
use super::place::{Point, Slack};

/// Crank angles in the traced path.
const PATH_STEPS: usize = 720;
const MAX_ITERATIONS: usize = 40;
/// The error in a bar's squared length, as a share of it, at which to stop.
const TOLERANCE: f64 = 1e-13;

/// Some joints, and the twice as many bars that hold them.
#[derive(Clone, Debug)]
pub(super) struct Group {
    joints: Vec<usize>,
    bars: Vec<Bar>,
    /// The joints' positions at each step of the turn, as far as they could be followed.
    path: Vec<Vec<DVec2>>,
}

impl Group {
    /// Follows the joints around the turn from `start`. `place_others` places those they hang on.
    pub fn trace(
        joints: Vec<usize>,
        bars: Vec<Bar>,
        start: Vec<DVec2>,
        place_others: impl Fn(f64) -> Vec<Point>,
    ) -> Self {
        let mut group = Self { joints, bars, path: vec![start] };
        for step in 0..=PATH_STEPS {
            let mut points = place_others(TAU * step as f64 / PATH_STEPS as f64);
            if !group.converge(step.saturating_sub(1), &mut points) {
                break;
            }
            group.path.truncate(step);
            group.path.push(group.joints.iter().map(|joint| points[*joint].at()).collect());
        }
        group
    }

    /// Places the joints. Their slack is negative if they have no place at this angle.
    pub fn place(&self, angle: f64, points: &mut [Point]) -> Slack {
        let turns = angle / TAU;
        let step = ((turns - turns.floor()) * PATH_STEPS as f64) as usize;
        let placed = step < self.path.len() && self.converge(step, points);
        Slack { joint: self.joints[0], amount: if placed { 1.0 } else { -1.0 }.into() }
    }

    fn converge(&self, from_step: usize, points: &mut [Point]) -> bool {
        for (joint, at) in self.joints.iter().zip(&self.path[from_step]) {
            points[*joint] = Point::still(*at);
        }
        // Once the positions are right, each further iteration makes one more derivative right.
        let converged = (0..MAX_ITERATIONS).any(|_| self.improve(points));
        converged && self.improve(points) && self.improve(points)
    }

    /// Takes one step of Newton's method, and says whether the bars fitted already.
    fn improve(&self, points: &mut [Point]) -> bool {
        let mut equations: Vec<Equation> =
            self.bars.iter().map(|bar| self.linearise(bar, points)).collect();
        let fitted = equations.iter().all(|equation| equation.error.re.abs() < TOLERANCE);
        let corrections = solve(&mut equations);
        for (joint, correction) in self.joints.iter().zip(corrections.chunks(2)) {
            points[*joint].x -= correction[0];
            points[*joint].y -= correction[1];
        }
        fitted
    }

    fn linearise(&self, bar: &Bar, points: &[Point]) -> Equation {
        let [a, b] = bar.joints;
        let per_length_squared = 1.0 / (bar.length * bar.length);
        let slope = 2.0 * per_length_squared * (points[a].at() - points[b].at());
        let sign = |joint: usize| f64::from(joint == a) - f64::from(joint == b);
        Equation {
            slopes: self
                .joints
                .iter()
                .flat_map(|joint| (slope * sign(*joint)).to_array())
                .collect(),
            error: points[a].distance_squared(points[b]) * per_length_squared - 1.0,
        }
    }
}

/// How wrong a bar's length is, and how that changes with each coordinate of the group.
#[derive(Clone)]
struct Equation {
    slopes: Vec<f64>,
    error: Dual2_64,
}

/// Gauss-Jordan elimination with partial pivoting.
fn solve(equations: &mut [Equation]) -> Vec<Dual2_64> {
    for column in 0..equations.len() {
        equations[column..]
            .sort_by(|a, b| b.slopes[column].abs().total_cmp(&a.slopes[column].abs()));
        let pivot = equations[column].clone();
        for (_, equation) in equations.iter_mut().enumerate().filter(|(row, _)| *row != column) {
            let factor = equation.slopes[column] / pivot.slopes[column];
            equation
                .slopes
                .iter_mut()
                .zip(&pivot.slopes)
                .for_each(|(slope, by)| *slope -= by * factor);
            equation.error -= pivot.error * factor;
        }
    }
    equations
        .iter()
        .enumerate()
        .map(|(row, equation)| equation.error / equation.slopes[row])
        .collect()
}
