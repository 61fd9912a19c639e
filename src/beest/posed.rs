//! A beest frozen at one instant, as something that impulses can act on.

use std::ops::{AddAssign, Mul};

use glam::{DMat3, DMat4, DVec3, DVec4};

use super::Beest;
use super::anatomy::{Node, Stance};
use super::inertia::Sloped;
use super::motion::Motion;

/// A beest's seven velocities, in axes scaled by the square root of its mass matrix.
///
/// In these axes the mass matrix is the identity. So the kinetic energy is half the squared length,
/// and one vector both measures a point's speed along a direction and applies an impulse there.
#[derive(Clone, Copy, Default)]
pub(super) struct Scaled {
    linear: DVec3,
    angular: DVec4,
}

impl Scaled {
    pub fn dot(&self, other: &Self) -> f64 {
        self.linear.dot(other.linear) + self.angular.dot(other.angular)
    }
}

impl Mul<f64> for Scaled {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}

impl AddAssign for Scaled {
    fn add_assign(&mut self, other: Self) {
        self.linear += other.linear;
        self.angular += other.angular;
    }
}

/// A point of the body.
#[derive(Clone, Copy)]
pub(super) struct BodyPoint {
    /// Where it is in the world.
    pub at: DVec3,
    /// Its offset from the centre of mass in the body's axes, and how the crank changes that.
    arm: DVec3,
    rate: DVec3,
}

pub(super) struct Posed {
    position: DVec3,
    pub world_from_body: DMat3,
    centre: Sloped<DVec3>,
    stance: Stance,
    root_kg: f64,
    /// L, where L Lᵀ is the matrix of the body's spin and the crank, and its inverse.
    root: DMat4,
    inverse_root: DMat4,
    /// The velocities at the start of the step.
    pub velocity: DVec3,
    pub speeds: DVec4,
}

impl Posed {
    pub fn new(beest: &Beest) -> Self {
        let (motion, inertia) = (&beest.state.motion, &beest.body.inertia);
        let root = cholesky(inertia.matrix(motion.crank).value);
        let inverse_root = root.inverse();
        Self {
            position: motion.position,
            world_from_body: DMat3::from_quat(motion.world_from_body),
            centre: inertia.centre(motion.crank),
            stance: beest.body.anatomy.stance(motion.crank),
            root_kg: inertia.kg.sqrt(),
            root,
            inverse_root,
            velocity: motion.velocity,
            speeds: inverse_root.transpose() * (inverse_root * motion.momenta()),
        }
    }

    pub fn stance(&self) -> &Stance {
        &self.stance
    }

    pub fn node(&self, node: &Node) -> BodyPoint {
        let [at, rate, _] = self.stance.motion(node);
        self.point(at, rate)
    }

    /// A point of the rigid frame, given in the body's coordinates.
    pub fn frame_point(&self, at: DVec3) -> BodyPoint {
        self.point(at, DVec3::ZERO)
    }

    fn point(&self, at: DVec3, rate: DVec3) -> BodyPoint {
        let arm = at - self.centre.value;
        BodyPoint {
            at: self.position + self.world_from_body * arm,
            arm,
            rate: rate - self.centre.slope,
        }
    }

    pub fn body_from_world(&self, at: DVec3) -> DVec3 {
        self.world_from_body.transpose() * (at - self.position) + self.centre.value
    }

    pub fn velocity_of(&self, point: &BodyPoint) -> DVec3 {
        let relative = self.speeds.truncate().cross(point.arm) + point.rate * self.speeds.w;
        self.velocity + self.world_from_body * relative
    }

    /// The change of velocity from an impulse at a point.
    pub fn impulse_at(&self, point: &BodyPoint, impulse: DVec3) -> Scaled {
        let local = self.world_from_body.transpose() * impulse;
        let moments = point.arm.cross(local).extend(point.rate.dot(local));
        Scaled { linear: impulse / self.root_kg, angular: self.inverse_root * moments }
    }

    /// The change of velocity from an impulse at the centre of mass.
    pub fn central_impulse(&self, impulse: DVec3) -> Scaled {
        Scaled { linear: impulse / self.root_kg, angular: DVec4::ZERO }
    }

    /// The change of velocity from a unit impulse between the crank and the frame.
    pub fn crank_impulse(&self) -> Scaled {
        Scaled { linear: DVec3::ZERO, angular: self.inverse_root.w_axis }
    }

    pub fn scaled_velocity(&self, motion: &Motion) -> Scaled {
        Scaled {
            linear: motion.velocity * self.root_kg,
            angular: self.inverse_root * motion.momenta(),
        }
    }

    pub fn set_velocity(&self, motion: &mut Motion, scaled: Scaled) {
        let momenta = self.root * scaled.angular;
        motion.velocity = scaled.linear / self.root_kg;
        motion.angular_momentum = self.world_from_body * momenta.truncate();
        motion.crank_momentum = momenta.w;
    }
}

/// The lower triangular square root of a positive definite matrix.
fn cholesky(matrix: DMat4) -> DMat4 {
    let mut root = DMat4::ZERO;
    for index in 0..4 {
        let done = (0..index).map(|earlier| root.col(earlier) * root.col(earlier)[index]);
        let rest = matrix.col(index) - done.sum::<DVec4>();
        *root.col_mut(index) = rest / rest[index].sqrt();
    }
    root
}
