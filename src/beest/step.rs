//! Advances beests through time: forces, then contacts, then free motion.

use std::f64::consts::TAU;

use glam::{DVec3, IVec3, Vec3Swizzles};

use super::air::{self, Surroundings};
use super::contact::{self, Contact, Drive};
use super::ground::Ground;
use super::integrator::STEP_SECS;
use super::posed::Posed;
use super::touch::{Touch, Toucher};
use super::{Beest, CELLS_PER_METRE, streams};

/// The force with which a motor can walk a beest, against its weight. It overrules the rotors.
const MOTOR_STRENGTH: f64 = 5.0;
/// A beest is still while its mass moves at less than this many cells a second, on average.
const STILL_SPEED: f64 = 0.02;
/// The radius of the default beest's footprint, in cells.
const PRINT_RADIUS: f64 = 2.6;

/// A foot's mark in powder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    /// The cell under the foot.
    pub cell: IVec3,
    /// In cells.
    pub radius: u32,
}

/// Advances beests that share a world, each on its own view of the ground, and returns the
/// footprints that they make. A long time is taken in short steps.
pub fn advance(
    beests: &mut [Beest],
    grounds: &[&impl Ground],
    around: &Surroundings,
    secs: f64,
) -> Vec<Footprint> {
    assert_eq!(beests.len(), grounds.len(), "each beest needs its ground");
    let steps = (secs / STEP_SECS - 1e-6).ceil();
    let mut prints = Vec::new();
    for _ in 0..steps as usize {
        step(beests, grounds, around, secs / steps, &mut prints);
    }
    prints
}

fn step(
    beests: &mut [Beest],
    grounds: &[&impl Ground],
    around: &Surroundings,
    secs: f64,
    prints: &mut Vec<Footprint>,
) {
    let poses: Vec<Posed> = beests.iter().map(Posed::new).collect();
    let nodes_of = |(beest, posed): (&Beest, &Posed)| {
        beest.body.anatomy.nodes.iter().map(|node| posed.node(node)).collect()
    };
    let nodes: Vec<Vec<_>> = beests.iter().zip(&poses).map(nodes_of).collect();
    let toucher = |index: usize| Toucher {
        index,
        beest: &beests[index],
        posed: &poses[index],
        nodes: &nodes[index],
        secs,
    };
    let (mut velocities, mut drives) = (Vec::new(), Vec::new());
    let (mut contacts, mut touches) = (Vec::with_capacity(16), Vec::new());
    for (index, ((beest, posed), ground)) in beests.iter().zip(&poses).zip(grounds).enumerate() {
        let weight = DVec3::NEG_Y * (around.gravity * CELLS_PER_METRE * beest.body.inertia.kg);
        let mut velocity = posed.scaled_velocity(&beest.state.motion);
        velocity += posed.central_impulse(weight * secs);
        velocity += air::acceleration(beest, posed, *ground, around) * secs;
        if let Some(change) = streams::acceleration(beest, posed, &nodes[index], *ground) {
            velocity += change * secs;
        }
        touches.push(toucher(index).meet_world(*ground, &mut velocity, &mut contacts));
        for other in (0..beests.len()).filter(|other| *other != index) {
            toucher(index).meet_beest(&toucher(other), &mut contacts);
        }
        velocities.push(velocity);
        drives.push(beest.drive(posed, secs));
    }

    contact::solve(&mut contacts, &mut drives, &mut velocities);

    for (index, beest) in beests.iter_mut().enumerate() {
        let (state, inertia, velocity) = (&mut beest.state, &beest.body.inertia, velocities[index]);
        poses[index].set_velocity(&mut state.motion, velocity);
        state.motion.coast(inertia, secs);
        state.crank_torque = drives[index].impulse / secs;
        let is_still = velocity.dot(&velocity) < inertia.kg * STILL_SPEED * STILL_SPEED;
        state.still_secs = if is_still { state.still_secs + secs } else { 0.0 };
        beest.stay_within(grounds[index].world_size().as_dvec3());
        beest.remember_touches(&touches[index], &contacts, secs, prints);
    }
}

impl Beest {
    fn drive(&self, posed: &Posed, secs: f64) -> Drive {
        let (spec, stride) = (&self.body.spec, self.body.anatomy.cells_per_radian);
        let strength = if spec.motor.is_some() { MOTOR_STRENGTH } else { spec.bearing_friction };
        Drive {
            row: posed.crank_impulse(),
            speed: spec.motor.unwrap_or(0.0) * TAU * stride.signum(),
            max_impulse: strength * self.body.weight() * stride.abs() * secs,
            impulse: self.state.crank_torque * secs,
        }
    }

    /// The edges hold the nodes in. This holds the centre of mass in whatever happens to them,
    /// and is all that the sky does, so that a beest can walk in a world lower than its rotors.
    pub(super) fn stay_within(&mut self, world: DVec3) {
        let motion = &mut self.state.motion;
        let inside = motion.position.clamp(DVec3::splat(0.5), world - 0.5);
        motion.velocity =
            DVec3::select(inside.cmpeq(motion.position), motion.velocity, DVec3::ZERO);
        motion.position = inside;
    }

    /// Keeps the forces as the next step's first guess, and prints each foot that has come down.
    fn remember_touches(
        &mut self,
        touches: &[Touch],
        contacts: &[Contact],
        secs: f64,
        prints: &mut Vec<Footprint>,
    ) {
        let (state, anatomy) = (&mut self.state, &self.body.anatomy);
        let radius = (PRINT_RADIUS * anatomy.size).round().max(1.0);
        state.forces.clear();
        for touch in touches {
            let impulse = contacts[touch.contact].impulse;
            if impulse != DVec3::ZERO {
                state.forces.push((touch.node, touch.axes * impulse / secs));
            }
            // A foot prints again only once it has moved on, or it would dig itself a shaft.
            let is_here = |(node, at): &(usize, DVec3)| {
                *node == touch.node && at.xz().distance(touch.at.xz()) < 1.5 * radius
            };
            if touch.is_in_powder
                && anatomy.nodes[touch.node].is_foot
                && !state.last_prints.iter().any(is_here)
            {
                state.last_prints.retain(|(node, _)| *node != touch.node);
                state.last_prints.push((touch.node, touch.at));
                let cell = (touch.at - DVec3::Y * 0.5).floor().as_ivec3();
                prints.push(Footprint { cell, radius: radius as u32 });
            }
        }
    }
}
