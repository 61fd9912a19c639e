//! Solves a step's contacts together, as a nonlinear complementarity problem.
//!
//! At each contact the gap may not close past zero, the impulse only pushes, and one of the two is
//! zero. Friction lies in Coulomb's round cone: the point sticks if it can, and otherwise slides
//! with the friction at the cone's edge and straight against the slip. Projected Gauss-Seidel finds
//! the impulses, starting from those of the last step.

use glam::{DMat3, DVec2, DVec3};

use super::posed::{BodyPoint, Posed, Scaled};

const MAX_SWEEPS: usize = 16;
/// Sweeps stop once they change no contact's speed by more than this, in cells a second.
const TOLERANCE: f64 = 1e-3;

/// The side of a contact that is on one beest.
pub(super) struct Side {
    beest: usize,
    /// The effects of unit impulses along the normal and the two tangents.
    rows: [Scaled; 3],
}

impl Side {
    pub fn new(beest: usize, posed: &Posed, point: &BodyPoint, axes: DMat3) -> Self {
        Self { beest, rows: [0, 1, 2].map(|axis| posed.impulse_at(point, axes.col(axis))) }
    }
}

/// A contact's normal and two tangents, as columns.
pub(super) fn axes_around(normal: DVec3) -> DMat3 {
    let (first, second) = normal.any_orthonormal_pair();
    DMat3::from_cols(normal, first, second)
}

/// What the touching surfaces allow.
#[derive(Clone, Copy)]
pub(super) struct Law {
    /// The least speed along the normal: negative while there is still a gap to close.
    pub least_speed: f64,
    pub friction: f64,
    /// The impulse with which ground on all sides holds a buried point. Zero at a surface.
    pub grip: f64,
}

pub(super) struct Contact {
    near: Side,
    /// The other beest, in a bump. Its axes are reversed.
    far: Option<Side>,
    law: Law,
    normal_mass: f64,
    tangent_mass: f64,
    /// Along the normal and the tangents.
    pub impulse: DVec3,
}

impl Contact {
    pub fn new(near: Side, far: Option<Side>, law: Law, first_guess: DVec3) -> Self {
        let response = |a: usize, b: usize| {
            std::iter::once(&near)
                .chain(&far)
                .map(|side| side.rows[a].dot(&side.rows[b]))
                .sum::<f64>()
        };
        // One mass for both tangents, the least, keeps friction straight against the slip.
        let (first, second) = (response(1, 1), response(2, 2));
        let spread = DVec2::new((first - second) / 2.0, response(1, 2)).length();
        let (normal_mass, tangent_mass) =
            (1.0 / response(0, 0), 1.0 / (first.midpoint(second) + spread));
        Self { near, far, law, normal_mass, tangent_mass, impulse: first_guess }
    }

    fn speed(&self, axis: usize, velocities: &[Scaled]) -> f64 {
        let of = |side: &Side| side.rows[axis].dot(&velocities[side.beest]);
        of(&self.near) + self.far.as_ref().map_or(0.0, of)
    }

    fn apply(&self, axis: usize, impulse: f64, velocities: &mut [Scaled]) {
        velocities[self.near.beest] += self.near.rows[axis] * impulse;
        if let Some(far) = &self.far {
            velocities[far.beest] += far.rows[axis] * impulse;
        }
    }

    /// Satisfies this contact alone, and returns how much that changed its speed.
    fn relax(&mut self, velocities: &mut [Scaled]) -> f64 {
        let Law { least_speed, friction, grip } = self.law;
        let old = self.impulse;
        let push =
            (old.x + (least_speed - self.speed(0, velocities)) * self.normal_mass).max(-grip);
        if push == 0.0 && old == DVec3::ZERO {
            return 0.0;
        }
        self.apply(0, push - old.x, velocities);

        let slip = DVec2::new(self.speed(1, velocities), self.speed(2, velocities));
        let sticking = DVec2::new(old.y, old.z) - slip * self.tangent_mass;
        let rub = sticking.clamp_length_max(friction * push.max(0.0) + grip);
        self.apply(1, rub.x - old.y, velocities);
        self.apply(2, rub.y - old.z, velocities);
        self.impulse = DVec3::new(push, rub.x, rub.y);
        (self.impulse - old).abs().max_element() / self.tangent_mass
    }
}

/// A limited torque that tries to hold a crank at some speed: a motor, or dry friction.
pub(super) struct Drive {
    pub row: Scaled,
    pub speed: f64,
    pub max_impulse: f64,
    pub impulse: f64,
}

impl Drive {
    fn relax(&mut self, velocity: &mut Scaled) {
        let wanted = self.impulse + (self.speed - self.row.dot(velocity)) / self.row.dot(&self.row);
        let impulse = wanted.clamp(-self.max_impulse, self.max_impulse);
        *velocity += self.row * (impulse - self.impulse);
        self.impulse = impulse;
    }
}

/// Changes `velocities` by the impulses that satisfy the contacts and each beest's drive.
pub(super) fn solve(contacts: &mut [Contact], drives: &mut [Drive], velocities: &mut [Scaled]) {
    let energy =
        |velocities: &[Scaled]| velocities.iter().map(|scaled| scaled.dot(scaled)).sum::<f64>();
    let energy_before = energy(velocities);
    for contact in contacts.iter() {
        (0..3).for_each(|axis| contact.apply(axis, contact.impulse[axis], velocities));
    }
    for (drive, velocity) in drives.iter().zip(velocities.iter_mut()) {
        *velocity += drive.row * drive.impulse;
    }
    for _ in 0..MAX_SWEEPS {
        drives
            .iter_mut()
            .zip(velocities.iter_mut())
            .for_each(|(drive, velocity)| drive.relax(velocity));
        let changes = contacts.iter_mut().map(|contact| contact.relax(velocities));
        if changes.fold(0.0, f64::max) < TOLERANCE {
            break;
        }
    }
    // The exact solution only takes energy away. One cut short by `MAX_SWEEPS` might not.
    let energy_after = energy(velocities);
    if energy_after > energy_before && drives.iter().all(|drive| drive.speed == 0.0) {
        let factor = (energy_before / energy_after).sqrt();
        velocities.iter_mut().for_each(|velocity| *velocity = *velocity * factor);
    }
}
