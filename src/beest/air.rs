//! The wind on a beest: the rotors that turn its crank, and the drag on its tubes.

use std::f64::consts::PI;

use glam::{DVec3, Vec3Swizzles};

use super::ground::{Footing, Ground};
use super::posed::{Posed, Scaled};
use super::{Beest, CELLS_PER_METRE, EARTH_GRAVITY};

/// How far a rotor screws through the air while the beest walks one cell: the least and the most.
const GEARING: [f64; 2] = [8.0, 40.0];
/// Between those, the cloth twists so that the rotor keeps this share of the wind's speed.
const BEST_ADVANCE: f64 = 0.5;
/// A rotor's thrust over its area and the dynamic pressure of its slip. At the best advance this
/// takes a quarter of the power in the wind, which is under half of Betz's limit.
const ROTOR_DRAG: f64 = 2.0;
/// The rotors' cloth spills any wind that would push harder than this share of the weight.
const MAX_THRUST: f64 = 0.09;
/// The slope of the sail's lift against the wind's angle to it.
const SAIL_LIFT: f64 = 3.0;
/// The air is still for this many cells in front of the world's side.
const SHELTER: f64 = 3.0;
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
/// calm brakes it. Whatever its pitch, it never gives more power than the wind brings. A fine
/// pitch at low speed is what gives the torque to climb a dune.
pub(super) fn acceleration(
    beest: &Beest,
    posed: &Posed,
    ground: &impl Ground,
    around: &Surroundings,
) -> Scaled {
    let anatomy = &beest.body.anatomy;
    let is_sheltered = is_sheltered(beest, posed, ground, around.wind);
    let wind = if is_sheltered { DVec3::ZERO } else { around.wind * CELLS_PER_METRE };
    let half_density =
        0.5 * around.air_density / (CELLS_PER_METRE * CELLS_PER_METRE * CELLS_PER_METRE);

    let breeze = wind - posed.velocity;
    let area = LEG_AREA * anatomy.legs.len() as f64 * anatomy.size * anatomy.size;
    let mut change = posed.central_impulse(breeze * (half_density * area * breeze.length()));

    let [tack, clew, head] = anatomy.sail();
    let sail = posed.frame_point((tack + clew + head) / 3.0);
    let (breeze, across) = (wind - posed.velocity_of(&sail), posed.world_from_body.z_axis);
    let area = (clew - tack).cross(head - tack).length() / 2.0;
    let lift = half_density * SAIL_LIFT * area * breeze.length() * breeze.dot(across);
    let max_lift = MAX_THRUST * beest.body.weight();
    change += posed.impulse_at(&sail, across * lift.clamp(-max_lift, max_lift));

    let axis = posed.world_from_body.x_axis;
    let walking_speed = (anatomy.cells_per_radian * posed.speeds.w).abs().max(1e-9);
    let disc = PI * anatomy.rotor_radius * anatomy.rotor_radius;
    let max_thrust = MAX_THRUST * beest.body.weight() / anatomy.rotor_hubs.len() as f64;
    for hub in anatomy.rotor_hubs.iter().map(|hub| posed.frame_point(*hub)) {
        if ground.footing(hub.at.floor().as_ivec3()) == Footing::Open {
            let inflow = (wind - posed.velocity_of(&hub)).dot(axis);
            let gearing =
                (BEST_ADVANCE * inflow.abs() / walking_speed).clamp(GEARING[0], GEARING[1]);
            let pitch = gearing * anatomy.cells_per_radian;
            let slip = inflow - pitch * posed.speeds.w;
            let thrust = (half_density * ROTOR_DRAG * disc * slip * slip.abs())
                .clamp(-max_thrust, max_thrust);
            change += posed.impulse_at(&hub, axis * thrust);
            change += posed.crank_impulse() * (thrust * pitch);
        }
    }
    change
}

/// Whether the beest has walked up to the side of the world, which stops the wind. The sides are
/// smooth, so a beest that went on heaving at one would slide up it until it stood on its tail.
fn is_sheltered(beest: &Beest, posed: &Posed, ground: &impl Ground, wind: DVec3) -> bool {
    let facing = posed.world_from_body.x_axis.xz().normalize_or_zero();
    let ahead = facing * facing.dot(wind.xz()).signum();
    let nose = beest.position().xz() + ahead * (beest.body.anatomy.hull[1].x + SHELTER);
    nose.min_element() < 0.0 || nose.cmpgt(ground.world_size().xz().as_dvec2()).any()
}
