//! The free swing of a linkage on a still frame: a check of the beest's integrator.

use glam::DVec2;

use super::Linkage;
use crate::beest::integrator::{STEP_SECS, integrate};

/// In the linkage's own units a second squared.
const GRAVITY: f64 = 981.0;
const STEPS_PER_ROW: usize = (Linkage::SWING_ROW_SECS / STEP_SECS + 0.5) as usize;

impl Linkage {
    /// The time between the angles that [`Self::swing`] yields.
    pub const SWING_ROW_SECS: f64 = 0.05;

    /// The crank's angle in radians, without end, once it is let go from rest at `from_rad` with a
    /// unit mass on each moving joint.
    pub fn swing(&self, from_rad: f64) -> impl Iterator<Item = f64> {
        // Lagrange's equation for one coordinate: M q̈ + ½ M' q̇² + V' = 0.
        let rates = |[angle, speed]: [f64; 2]| {
            let (mut inertia, mut torque) = (0.0, 0.0);
            for joint in self.pose(angle) {
                inertia += joint.rate.length_squared();
                torque -= joint.rate.dot(joint.curve * (speed * speed) + DVec2::Y * GRAVITY);
            }
            [speed, torque / inertia]
        };
        let step = move |state: &[f64; 2]| Some(integrate(*state, STEP_SECS, state[1], rates));
        std::iter::successors(Some([from_rad, 0.0]), step)
            .step_by(STEPS_PER_ROW)
            .map(|[angle, _]| angle)
    }
}
