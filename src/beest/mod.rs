//! Strandbeests: Theo Jansen's wind-driven walking sculptures.
//!
//! A beest has seven coordinates: the position and attitude of its body, and the angle of its
//! crank. Every joint follows from those, so the joints are exact and nothing can fly apart.
//! Nothing here knows of the GPU: cells come through the [`Ground`] trait.

mod air;
mod anatomy;
mod contact;
mod ground;
mod ground_box;
mod handling;
mod inertia;
mod integrator;
mod linkage;
mod motion;
pub(crate) mod parts;
mod pieces;
mod posed;
mod spec;
mod step;
mod streams;
#[cfg(test)]
mod tests;
mod touch;

use std::f64::consts::TAU;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{DQuat, DVec2, DVec3, UVec3, Vec3Swizzles};
use zandbak_compute::units::{CELLS_PER_METRE, EARTH_GRAVITY};

pub use air::Surroundings;
pub use ground::{Footing, Ground};
pub use ground_box::GroundBox;
pub use linkage::{Bar, Joint, JointMotion, Linkage};
pub use pieces::Piece;
pub use spec::{BeestSpec, Finish};
pub use step::{Footprint, advance};
pub use streams::kick;

use anatomy::Anatomy;
use inertia::Inertia;
use motion::Motion;
use posed::Posed;

/// A beest that has been still for this long is at rest.
const REST_SECS: f64 = 0.5;

/// One beest. It is cheap to clone.
#[derive(Clone)]
pub struct Beest {
    body: Arc<Body>,
    state: State,
}

/// What never changes.
struct Body {
    spec: BeestSpec,
    anatomy: Anatomy,
    inertia: Inertia,
}

impl Body {
    fn new(spec: &BeestSpec, linkage: Linkage) -> Result<Arc<Self>> {
        spec.validate()?;
        let anatomy = Anatomy::new(spec, linkage)?;
        // Where it started and what its linkage's file was called are no part of what it is.
        let spec = BeestSpec {
            at: [0.0; 2],
            heading: 0.0,
            height: 0.0,
            linkage: String::new(),
            ..spec.clone()
        };
        Ok(Arc::new(Self { spec, inertia: Inertia::new(&anatomy), anatomy }))
    }

    /// In kg cells/s².
    fn weight(&self) -> f64 {
        self.inertia.kg * EARTH_GRAVITY * CELLS_PER_METRE
    }

    fn mean_node_kg(&self) -> f64 {
        self.inertia.kg / self.anatomy.nodes.len() as f64
    }
}

/// What changes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct State {
    pub motion: Motion,
    /// The ground's force on each node that it touched in the last step, and the drive's torque.
    pub forces: Vec<(usize, DVec3)>,
    pub crank_torque: f64,
    /// Where each foot last left a print.
    pub last_prints: Vec<(usize, DVec3)>,
    pub still_secs: f64,
}

impl State {
    fn force_on(&self, node: usize) -> DVec3 {
        self.forces
            .iter()
            .find(|(touched, _)| *touched == node)
            .map_or(DVec3::ZERO, |(_, force)| *force)
    }
}

impl Beest {
    /// Builds a beest and stands it on the ground. `linkage` is the one that `spec` names.
    pub fn new(spec: &BeestSpec, linkage: Linkage, ground: &impl Ground) -> Result<Self> {
        let (at, world) = (DVec2::from(spec.at), ground.world_size().as_dvec3());
        let is_inside = at.cmpge(DVec2::ZERO).all() && at.cmple(world.xz()).all();
        ensure!(
            is_inside,
            "a beest's `at`, {at}, is outside the world, which ends at {}",
            world.xz()
        );
        let body = Body::new(spec, linkage)?;
        let state = State {
            motion: Motion::at_rest(DVec3::ZERO, DQuat::IDENTITY, body.anatomy.resting_crank),
            forces: Vec::new(),
            crank_torque: 0.0,
            last_prints: Vec::new(),
            still_secs: 0.0,
        };
        let mut beest = Self { body, state };
        beest.place(at, spec.heading, ground);
        beest.lift_to(beest.position() + DVec3::Y * spec.height, ground);
        Ok(beest)
    }

    /// Its centre of mass, in cells.
    pub fn position(&self) -> DVec3 {
        self.state.motion.position
    }

    /// The velocity of its centre of mass, in m/s.
    pub fn velocity(&self) -> DVec3 {
        self.state.motion.velocity / CELLS_PER_METRE
    }

    /// How far it leans from upright, in degrees.
    pub fn tilt_deg(&self) -> f64 {
        let up = self.state.motion.world_from_body * DVec3::Y;
        libm::atan2(up.xz().length(), up.y).to_degrees()
    }

    /// The way it faces, as in [`BeestSpec::heading`].
    pub fn heading_deg(&self) -> f64 {
        // The crankshaft still tells which way it faced when it has fallen on its nose.
        let shaft = self.state.motion.world_from_body * DVec3::Z;
        libm::atan2(shaft.x, shaft.z).to_degrees()
    }

    /// How many turns its crank has made. Walking backwards takes them off again.
    pub fn crank_turns(&self) -> f64 {
        let (crank, start) = (self.state.motion.crank, self.body.anatomy.resting_crank);
        let walks_counter_clockwise = self.body.anatomy.cells_per_radian > 0.0;
        (if walks_counter_clockwise { crank - start } else { start - crank }) / TAU
    }

    /// The cells that it covers in a turn of its crank if its feet do not slip.
    pub fn stride(&self) -> f64 {
        self.body.anatomy.cells_per_radian.abs() * TAU
    }

    /// How it is drawn.
    pub fn finish(&self) -> Finish {
        self.body.spec.finish
    }

    /// The radius, in cells, of a sphere about its centre of mass that holds all of it.
    pub fn reach(&self) -> f64 {
        let centre = self.body.inertia.centre(self.state.motion.crank).value;
        let [low, high] = self.body.anatomy.hull;
        (high - centre).max(centre - low).length()
    }

    /// Its kinetic energy plus its potential energy above the world's floor, in joules.
    pub fn energy(&self, around: &Surroundings) -> f64 {
        let (motion, inertia) = (&self.state.motion, &self.body.inertia);
        let kinetic = motion.kinetic_energy(inertia) / (CELLS_PER_METRE * CELLS_PER_METRE);
        kinetic + inertia.kg * around.gravity * motion.position.y / CELLS_PER_METRE
    }

    /// Whether it was still in the last step.
    pub fn is_still(&self) -> bool {
        self.state.still_secs > 0.0
    }

    /// Whether it has stopped, and will stay so until the ground or the wind changes.
    pub fn is_at_rest(&self) -> bool {
        self.state.still_secs >= REST_SECS
    }

    /// Tells it that the ground or the wind has changed.
    pub fn wake(&mut self) {
        self.state.still_secs = 0.0;
    }

    /// The low and high corners of the cells that it could touch within `secs`. Never empty.
    pub fn cells_within_reach(&self, secs: f64, world_size: UVec3) -> [UVec3; 2] {
        const MARGIN: f64 = 4.0;
        let posed = Posed::new(self);
        let [low, high] = self.body.anatomy.hull;
        let centre = posed.frame_point(low.midpoint(high)).at;
        let swing = posed.speeds.truncate().length() * self.reach() * secs;
        let half = (posed.world_from_body.abs() * (high - low) / 2.0 + swing)
            .min(DVec3::splat(self.reach()));
        let travel = posed.velocity * secs;
        let fall = DVec3::Y * (0.5 * EARTH_GRAVITY * CELLS_PER_METRE * secs * secs);
        let min = centre - half - MARGIN + (travel - fall).min(DVec3::ZERO);
        let max = centre + half + MARGIN + travel.max(DVec3::ZERO);
        let min = min.floor().as_uvec3().min(world_size - 1);
        [min, max.ceil().as_uvec3().clamp(min + 1, world_size)]
    }
}

impl PartialEq for Beest {
    fn eq(&self, other: &Self) -> bool {
        let (body, other_body) = (&self.body, &other.body);
        self.state == other.state
            && body.spec == other_body.spec
            && body.anatomy.linkage == other_body.anatomy.linkage
    }
}

impl std::fmt::Debug for Beest {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_struct("Beest")
            .field("spec", &self.body.spec)
            .field("state", &self.state)
            .finish()
    }
}
