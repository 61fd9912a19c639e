//! The wind on a beest: the rotors that turn its crank, and the drag on its tubes.

use std::f64::consts::PI;

use glam::DVec3;

use super::ground::{Footing, Ground};
use super::posed::{Posed, Scaled};
use super::{Beest, CELLS_PER_METRE, EARTH_GRAVITY};

/// How far the air moves through a rotor that bears no load, while the beest walks one cell.
const GEARING: f64 = 6.0;
/// A rotor's thrust against that of a solid disc.
const ROTOR_DRAG: f64 = 0.55;
/// The rotors' cloth spills any wind that would push harder than this share of the weight.
const MAX_THRUST: f64 = 0.14;
/// The area that one leg of the default beest shows the wind, in cells².
const LEG_AREA: f64 = 8.0;

/// The gravity and the air that beests are in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surroundings {
    /// In m/s².
    pub gravity: f64,
    /// In kg/m³.
    pub air_density: f64,
    /// In m/s.
    pub wind: DVec3,
}

impl Surroundings {
    /// No gravity and no air.
    pub const SPACE: Self = Self { gravity: 0.0, air_density: 0.0, wind: DVec3::ZERO };

    /// A beach, in this wind.
    pub fn earth(wind: DVec3) -> Self {
        Self { gravity: EARTH_GRAVITY, air_density: 1.2, wind }
    }
}

/// The change of velocity a second that the air causes.
///
/// A rotor is a screw in the air. Air that slips through it pushes on the hub and turns the crank,
/// so a wind from behind walks the beest forwards, a wind from ahead walks it backwards, and a
/// calm brakes it. The rotor never gives more power than the wind brings.
pub(super) fn acceleration(
    beest: &Beest,
    posed: &Posed,
    ground: &impl Ground,
    around: &Surroundings,
) -> Scaled {
    let anatomy = &beest.body.anatomy;
    let wind = around.wind * CELLS_PER_METRE;
    let half_density =
        0.5 * around.air_density / (CELLS_PER_METRE * CELLS_PER_METRE * CELLS_PER_METRE);

    let breeze = wind - posed.velocity;
    let area = LEG_AREA * anatomy.legs.len() as f64 * anatomy.size * anatomy.size;
    let mut change = posed.central_impulse(breeze * (half_density * area * breeze.length()));

    let axis = posed.world_from_body.x_axis;
    let pitch = GEARING * anatomy.cells_per_radian;
    let disc = PI * anatomy.rotor_radius * anatomy.rotor_radius;
    let max_thrust = MAX_THRUST * beest.body.weight() / anatomy.rotor_hubs.len() as f64;
    for hub in anatomy.rotor_hubs.iter().map(|hub| posed.frame_point(*hub)) {
        if ground.footing(hub.at.floor().as_ivec3()) == Footing::Open {
            let slip = (wind - posed.velocity_of(&hub)).dot(axis) - pitch * posed.speeds.w;
            let thrust = (half_density * ROTOR_DRAG * disc * slip * slip.abs())
                .clamp(-max_thrust, max_thrust);
            change += posed.impulse_at(&hub, axis * thrust);
            change += posed.crank_impulse() * (thrust * pitch);
        }
    }
    change
}
