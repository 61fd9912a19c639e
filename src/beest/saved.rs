//! A beest in a save: what it is built from, and its state.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Beest, BeestSpec, Body, Linkage, State};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedBeest {
    spec: BeestSpec,
    linkage: Linkage,
    state: State,
}

impl From<Beest> for SavedBeest {
    fn from(Beest { body, state }: Beest) -> Self {
        Self { spec: body.spec.clone(), linkage: body.anatomy.linkage.clone(), state }
    }
}

impl TryFrom<SavedBeest> for Beest {
    type Error = anyhow::Error;

    fn try_from(SavedBeest { spec, linkage, state }: SavedBeest) -> Result<Self> {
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
