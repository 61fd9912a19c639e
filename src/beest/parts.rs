//! A beest taken apart, for its record: what it is built from, and its state.

use anyhow::{Result, ensure};

pub(crate) use super::State;
pub(crate) use super::linkage::Definition;
pub(crate) use super::motion::Motion;
use super::{Beest, BeestSpec, Body, Linkage};

pub(crate) struct Parts {
    pub spec: BeestSpec,
    pub linkage: Linkage,
    pub state: State,
}

impl From<&Beest> for Parts {
    fn from(Beest { body, state }: &Beest) -> Self {
        Self {
            spec: body.spec.clone(),
            linkage: body.anatomy.linkage.clone(),
            state: state.clone(),
        }
    }
}

impl TryFrom<Parts> for Beest {
    type Error = anyhow::Error;

    fn try_from(Parts { spec, linkage, state }: Parts) -> Result<Self> {
        /// Far beyond any beest that really moved, in cells or radians, and those a second.
        const MOST: f64 = 1e9;
        const MOST_SPEED: f64 = 1e4;
        let body = Body::new(&spec, linkage)?;
        let motion = &state.motion;
        let forces =
            state.forces.iter().map(|(_, force)| force.length()).chain([state.crank_torque.abs()]);
        let is_sound = motion.world_from_body.is_normalized()
            && motion.position.length() + motion.crank.abs() < MOST
            && motion.velocity.length() + motion.speeds(&body.inertia).length() < MOST_SPEED
            && forces.sum::<f64>() < MOST * body.weight();
        ensure!(is_sound, "a beest's position, speed or forces are out of range");
        Ok(Self { body, state })
    }
}
