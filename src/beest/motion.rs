//! A beest's seven coordinates and their momenta, and how they change when nothing touches it.

use glam::{DQuat, DVec3, DVec4};

use super::inertia::Inertia;
use super::integrator::integrate;

/// Lengths are in cells, masses in kg and angles in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Motion {
    /// The centre of mass.
    pub position: DVec3,
    pub world_from_body: DQuat,
    pub crank: f64,
    pub velocity: DVec3,
    /// About the centre of mass, in the world's axes.
    pub angular_momentum: DVec3,
    pub crank_momentum: f64,
}

impl Motion {
    pub fn at_rest(position: DVec3, world_from_body: DQuat, crank: f64) -> Self {
        let still = DVec3::ZERO;
        Self {
            position,
            world_from_body,
            crank,
            velocity: still,
            angular_momentum: still,
            crank_momentum: 0.0,
        }
    }

    /// The angular momentum in the body's axes, then the crank's.
    pub fn momenta(&self) -> DVec4 {
        (self.world_from_body.conjugate() * self.angular_momentum).extend(self.crank_momentum)
    }

    /// The spin in the body's axes, then the crank's speed.
    pub(super) fn speeds(&self, inertia: &Inertia) -> DVec4 {
        inertia.matrix(self.crank).value.inverse() * self.momenta()
    }

    pub(super) fn kinetic_energy(&self, inertia: &Inertia) -> f64 {
        0.5 * (inertia.kg * self.velocity.length_squared()
            + self.momenta().dot(self.speeds(inertia)))
    }

    /// Moves freely for a step.
    ///
    /// These are Lagrange's equations written for the momenta p = A(q) w. The body's angular
    /// momentum is then a constant, and the crank's changes by ∂T/∂q = ½ wᵀ A'(q) w, which is the
    /// centrifugal and Coriolis torque on it. The gyroscopic and Euler terms come from recovering w
    /// from p at each new attitude and crank angle.
    pub(super) fn coast(&mut self, inertia: &Inertia, secs: f64) {
        self.position += self.velocity * secs;
        let angular_momentum = self.angular_momentum;
        let rates = |[x, y, z, w, crank, crank_momentum]: [f64; 6]| {
            let attitude = DQuat::from_xyzw(x, y, z, w);
            let momenta =
                (attitude.normalize().conjugate() * angular_momentum).extend(crank_momentum);
            let matrix = inertia.matrix(crank);
            let speeds = matrix.value.inverse() * momenta;
            let turn = attitude * DQuat::from_vec4(speeds.with_w(0.0) / 2.0);
            [turn.x, turn.y, turn.z, turn.w, speeds.w, 0.5 * speeds.dot(matrix.slope * speeds)]
        };
        let [x, y, z, w] = self.world_from_body.to_array();
        let state = [x, y, z, w, self.crank, self.crank_momentum];
        let state = integrate(state, secs, self.speeds(inertia).length(), rates);
        self.world_from_body = DQuat::from_slice(&state).normalize();
        (self.crank, self.crank_momentum) = (state[4], state[5]);
    }
}
