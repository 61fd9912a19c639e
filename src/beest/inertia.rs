//! How a beest's mass is spread at each crank angle.
//!
//! About the centre of mass, the kinetic energy is ½ m |v|² + ½ wᵀ A(q) w, where w holds the body's
//! spin and the speed of the crank angle q. The last column of A couples the crank to the body.
//! Summing A over every node at each stage of each step would be most of the work, so it is summed
//! once, with its exact derivative, at the knots of a cubic Hermite spline.

use std::f64::consts::TAU;
use std::ops::{Add, Mul};

use glam::{DMat3, DMat4, DVec3};

use super::anatomy::Anatomy;

const KNOTS: usize = 720;
const KNOT_SPACING: f64 = TAU / KNOTS as f64;

/// A quantity and its derivative by the crank angle.
#[derive(Clone, Copy)]
pub(super) struct Sloped<T> {
    pub value: T,
    pub slope: T,
}

pub(super) struct Inertia {
    pub kg: f64,
    centres: Vec<Sloped<DVec3>>,
    matrices: Vec<Sloped<DMat4>>,
}

impl Inertia {
    pub fn new(anatomy: &Anatomy) -> Self {
        let kg = anatomy.nodes.iter().map(|node| node.kg).sum();
        let knots = (0..KNOTS).map(|knot| sum_nodes(anatomy, kg, knot as f64 * KNOT_SPACING));
        let (centres, matrices) = knots.unzip();
        Self { kg, centres, matrices }
    }

    /// The centre of mass, in the body's frame.
    pub fn centre(&self, crank: f64) -> Sloped<DVec3> {
        interpolate(&self.centres, crank)
    }

    /// The matrix A.
    pub fn matrix(&self, crank: f64) -> Sloped<DMat4> {
        interpolate(&self.matrices, crank)
    }
}

fn sum_nodes(anatomy: &Anatomy, kg: f64, crank: f64) -> (Sloped<DVec3>, Sloped<DMat4>) {
    let stance = anatomy.stance(crank);
    let nodes = || anatomy.nodes.iter().map(|node| (node.kg, stance.motion(node)));
    let centre = nodes().fold([DVec3::ZERO; 3], |sum, (node_kg, motion)| {
        std::array::from_fn(|order| sum[order] + motion[order] * (node_kg / kg))
    });
    let (mut value, mut slope) = (DMat4::ZERO, DMat4::ZERO);
    value.w_axis.w = anatomy.flywheel;
    for (node_kg, motion) in nodes() {
        let [arm, rate, curve] = std::array::from_fn(|order| motion[order] - centre[order]);
        value += product([arm, rate], [arm, rate]) * node_kg;
        slope += product([arm, rate], [rate, curve]) * node_kg;
    }
    (
        Sloped { value: centre[0], slope: centre[1] },
        Sloped { value, slope: slope + slope.transpose() },
    )
}

/// Jᵀ K, where J and K each map w to the velocity `spin × arm + rate * crank speed`.
fn product([arm, rate]: [DVec3; 2], [other_arm, other_rate]: [DVec3; 2]) -> DMat4 {
    let outer = DMat3::from_cols(other_arm * arm.x, other_arm * arm.y, other_arm * arm.z);
    let spin = DMat3::IDENTITY * arm.dot(other_arm) - outer;
    let last_row = other_arm.cross(rate);
    DMat4::from_cols(
        spin.x_axis.extend(last_row.x),
        spin.y_axis.extend(last_row.y),
        spin.z_axis.extend(last_row.z),
        arm.cross(other_rate).extend(rate.dot(other_rate)),
    )
}

/// The slope is the spline's own, so the equations of motion conserve the spline's energy exactly.
fn interpolate<T>(knots: &[Sloped<T>], crank: f64) -> Sloped<T>
where
    T: Copy + Add<Output = T> + Mul<f64, Output = T>,
{
    let place = crank / KNOT_SPACING;
    let t = place - place.floor();
    let index = (place.floor() as i64).rem_euclid(KNOTS as i64) as usize;
    let (from, to, left) = (&knots[index], &knots[(index + 1) % KNOTS], 1.0 - t);
    let rise = to.value + from.value * -1.0;
    Sloped {
        value: from.value
            + rise * (t * t * (3.0 - 2.0 * t))
            + from.slope * (KNOT_SPACING * t * left * left)
            + to.slope * (-KNOT_SPACING * t * t * left),
        slope: rise * (6.0 * t * left / KNOT_SPACING)
            + from.slope * (left * (1.0 - 3.0 * t))
            + to.slope * (t * (3.0 * t - 2.0)),
    }
}
