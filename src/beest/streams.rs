//! What moving matter does to a beest: torrents, currents and blasts.

use glam::DVec3;
use zandbak_compute::Blast;
use zandbak_compute::ground::Stream;
use zandbak_compute::units::CELL_A_TICK;

use super::ground::Ground;
use super::posed::{BodyPoint, Posed, Scaled};
use super::{Beest, CELLS_PER_METRE, EARTH_GRAVITY};

/// A cell's mass, between water's and sand's.
const CELL_KG: f64 = 0.16;
/// The area that one node of the default beest shows a stream, in cells².
const TUBE_AREA: f64 = 1.5;
const CLOTH_AREA: f64 = 15.0;
/// A stream pushes with at most this many times the beest's weight. A real one would break.
const MOST_LOAD: f64 = 3.0;
/// Its legs and cloth are steep, so they shed what falls on them outwards. That pushes them the other
/// way, by this share of how hard it is down.
const SHEDDING: f64 = 1.0;
/// That fades within this many cells of its middle.
const RIDGE: f64 = 8.0;
/// The turns of a rotor for one of the crank, when a torrent drives it like a water wheel.
const ROTOR_GEARING: f64 = 4.0;
/// A blast is felt out to this many times its radius.
const BLAST_REACH: f64 = 3.0;

/// The change of velocity a second that the streams at its nodes cause.
pub(super) fn acceleration(
    beest: &Beest,
    posed: &Posed,
    nodes: &[BodyPoint],
    ground: &impl Ground,
) -> Option<Scaled> {
    let anatomy = &beest.body.anatomy;
    let forces: Vec<_> = (nodes.iter().zip(&anatomy.nodes))
        .filter_map(|(node, part)| {
            let stream = ground.stream_at(node.at.floor().as_ivec3())?;
            let cells_a_sec = CELL_A_TICK * CELLS_PER_METRE / f64::from(Stream::SPEED_UNIT);
            let slip = stream.velocity.as_dvec3() * cells_a_sec - posed.velocity_of(node);
            let fullness = (f64::from(stream.cells) / f64::from(Stream::SIDE.pow(3))).min(1.0);
            let area =
                if part.is_cloth { CLOTH_AREA } else { TUBE_AREA } * anatomy.size * anatomy.size;
            let drag = slip * (CELL_KG * fullness * area * slip.length());
            let inwards = ((beest.position() - node.at).with_y(0.0) / (RIDGE * anatomy.size))
                .clamp_length_max(1.0);
            Some((node, part.lever, drag + inwards * (SHEDDING * drag.y.abs())))
        })
        .collect();
    let load: f64 = forces.iter().map(|(.., force)| force.length()).sum();
    let share = (MOST_LOAD * beest.body.weight() / load).min(1.0);
    let changes = forces.into_iter().map(|(node, lever, force)| {
        let mut change = posed.impulse_at(node, force * share);
        change += posed.crank_impulse() * (-force.y * share * lever * ROTOR_GEARING);
        change
    });
    changes.reduce(|mut sum, change| {
        sum += change;
        sum
    })
}

/// The velocity, in m/s, that a blast gives a body. At the blast's edge it is about that of what the
/// blast throws.
pub fn kick(blast: &Blast, middle: DVec3, half_width: f64) -> DVec3 {
    let (away, distance) = (middle - (blast.at.as_dvec3() + 0.5)).normalize_and_length();
    let gap = (distance - half_width).max(0.0);
    let nearness = (1.0 - gap / (BLAST_REACH * blast.radius)).max(0.0);
    let speed = 2.5 * (EARTH_GRAVITY * blast.radius / CELLS_PER_METRE).sqrt();
    (away + DVec3::Y / 2.0).normalize_or_zero() * speed * nearness * nearness
}
