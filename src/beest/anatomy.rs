//! A beest's build: where its legs, frame and rotors are, and what they weigh.
//!
//! The body's own frame has its origin in the middle of the crankshaft, which runs along z, and
//! faces +x. Each station of the shaft has a pin that drives one leg and that leg's mirror image.

use std::f64::consts::{PI, TAU};

use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3};

use super::linkage::{JointMotion, Linkage};
use super::{BeestSpec, CELLS_PER_METRE};

const METRES_PER_UNIT: f64 = 0.02;
/// The default beest's crankshaft is this many cells above its feet. The sizes and masses below
/// are that beest's. Another's sizes go with its height and its masses with the square of it, as
/// for tubes with walls of one thickness, so that one wind suits them all.
const USUAL_HEIGHT: f64 = 36.8;
/// The heights, and the longest leg, that the grid's cells and the ground's samples can serve.
const HEIGHTS: std::ops::RangeInclusive<f64> = 3.0..=150.0;
const MAX_REACH: f64 = 300.0;
const STATION_SPACING: f64 = 10.0;
const MIN_WIDTH: f64 = 40.0;
const FOOT_RADIUS: f64 = 1.0;
const ROTOR_HUB_HEIGHT: f64 = 19.0;
const ROTOR_RADIUS: f64 = 11.5;
/// The corners, in x and y, of the sail on its back. It is ahead, so the wind steers the beest.
const SAIL: [[f64; 2]; 3] = [[7.0, 16.0], [40.0, 16.0], [36.0, 30.0]];
const TUBE_KG_PER_CELL: f64 = 0.003;
const FRAME_KG_PER_CELL: f64 = 0.006;
/// Feet are ballasted, which keeps the centre of mass low on a slip face. With a kilogram each, a
/// beest that comes down one in a strong wind sometimes vaults onto its nose.
const FOOT_KG: f64 = 1.5;
const ROTOR_KG: f64 = 0.25;
/// The geared rotors as a flywheel on the crank, in kg cells² a station. They turn opposite ways
/// in pairs, so that their spin does not act on the frame.
const FLYWHEEL_PER_STATION: f64 = 300.0;

/// A point of the body that carries mass and touches the ground.
pub(super) struct Node {
    /// It is midway between these two points of a [`Stance`], which are often one and the same.
    ends: [usize; 2],
    offset: DVec3,
    pub kg: f64,
    pub is_foot: bool,
    /// Whether it is of a rotor or the sail.
    pub is_cloth: bool,
    /// For the side of a rotor, the lever by which a weight there turns it forwards.
    pub lever: f64,
}

/// One leg.
pub(super) struct Leg {
    pub z: f64,
    /// The index of its first joint in a [`Stance`].
    pub first_point: usize,
}

/// The side view of the body at one crank angle: the origin, then each distinct pose of a leg.
pub(super) struct Stance(pub Vec<JointMotion>);

impl Stance {
    /// A node's position in the body's frame, and its first and second derivatives.
    pub fn motion(&self, node: &Node) -> [DVec3; 3] {
        let [a, b] = node.ends.map(|end| &self.0[end]);
        let mean = |a: DVec2, b: DVec2| a.midpoint(b).extend(0.0);
        [mean(a.at, b.at) + node.offset, mean(a.rate, b.rate), mean(a.curve, b.curve)]
    }
}

pub(super) struct Anatomy {
    pub linkage: Linkage,
    cells_per_unit: f64,
    /// How many different angles the shaft's pins are set at.
    phases: usize,
    /// Its size against the default beest's.
    pub size: f64,
    /// How far below its joint a foot is, for a linkage whose feet are above its frame.
    pub stilt: f64,
    pub foot_radius: f64,
    pub half_width: f64,
    pub legs: Vec<Leg>,
    pub rotor_hubs: Vec<DVec3>,
    pub rotor_radius: f64,
    pub flywheel: f64,
    pub nodes: Vec<Node>,
    /// How far it walks along +x as the crank turns one radian, if its feet do not slip.
    pub cells_per_radian: f64,
    /// The crank angle at which it stands lowest on level ground, and so where it starts.
    pub resting_crank: f64,
    /// The low and high corners of a box that holds it at every crank angle.
    pub hull: [DVec3; 2],
}

impl Anatomy {
    pub fn new(spec: &BeestSpec, linkage: Linkage) -> Result<Self> {
        let cells_per_unit = spec.scale * METRES_PER_UNIT * CELLS_PER_METRE;
        let measured = Measurements::of(&linkage, cells_per_unit)?;
        let (height, reach) = (measured.stilt - measured.lowest_foot, measured.reach);
        ensure!(
            HEIGHTS.contains(&height) && reach <= MAX_REACH,
            "at `scale` {} the beest's legs are {height:.1} cells tall and reach {reach:.1}; they \
             must be {} to {} tall and reach at most {MAX_REACH}",
            spec.scale,
            HEIGHTS.start(),
            HEIGHTS.end(),
        );
        let size = height / USUAL_HEIGHT;
        let stations = spec.legs as usize / 2;
        let phases = if matches!(stations, 2 | 4) { 2 } else { 3 };
        let width = size * MIN_WIDTH.max(STATION_SPACING * (stations - 1) as f64);
        let across =
            |index: usize, count: usize| width * ((index as f64 + 0.5) / count as f64 - 0.5);
        let legs = (0..2 * stations).map(|leg| Leg {
            z: width * ((leg / 2) as f64 / (stations - 1) as f64 - 0.5),
            first_point: 1 + (2 * (leg / 2 % phases) + leg % 2) * linkage.joints().len(),
        });
        let rotors = 2 * ((stations + 3) / 6).max(1);
        let mut anatomy = Self {
            cells_per_unit,
            phases,
            size,
            stilt: measured.stilt,
            foot_radius: FOOT_RADIUS * size,
            half_width: width / 2.0,
            legs: legs.collect(),
            rotor_hubs: (0..rotors)
                .map(|rotor| DVec3::new(0.0, ROTOR_HUB_HEIGHT * size, across(rotor, rotors)))
                .collect(),
            rotor_radius: (ROTOR_RADIUS * size).min(0.48 * width / rotors as f64),
            flywheel: FLYWHEEL_PER_STATION * stations as f64 * (size * size) * (size * size),
            linkage,
            nodes: Vec::new(),
            cells_per_radian: 0.0,
            resting_crank: 0.0,
            hull: [DVec3::ZERO; 2],
        };
        anatomy.nodes = anatomy.legs.iter().flat_map(|leg| anatomy.leg_nodes(leg)).collect();
        anatomy.nodes.extend(anatomy.frame_nodes());
        anatomy.survey_turn();
        Ok(anatomy)
    }

    /// The corners of the sail: the foot of its boom, and the two at its far end.
    pub fn sail(&self) -> [DVec3; 3] {
        SAIL.map(|[x, y]| DVec3::new(x, y, 0.0) * self.size)
    }

    /// Solves the legs with the crank at an angle.
    pub fn stance(&self, crank: f64) -> Stance {
        let centre = self.linkage.joints()[self.linkage.crank()[0]].at;
        let mut points = Vec::with_capacity(1 + 2 * self.phases * self.linkage.joints().len());
        points.push(JointMotion::default());
        for angle in (0..self.phases).map(|phase| crank + TAU * phase as f64 / self.phases as f64) {
            // The mirror image sees the same pin at the mirrored angle, turning the other way.
            for (angle, sign) in [(angle, 1.0), (PI - angle, -1.0)] {
                let scale = DVec2::new(sign, 1.0) * self.cells_per_unit;
                points.extend(self.linkage.pose(angle).map(|joint| JointMotion {
                    at: (joint.at - centre) * scale,
                    rate: joint.rate * scale * sign,
                    curve: joint.curve * scale,
                }));
            }
        }
        Stance(points)
    }

    /// A leg's moving joints, its soles, and the middles of its shins.
    fn leg_nodes(&self, leg: &Leg) -> Vec<Node> {
        let joints = self.linkage.joints();
        let node = |ends: [usize; 2], kg: f64| Node {
            ends: ends.map(|joint| leg.first_point + joint),
            offset: DVec3::Z * leg.z,
            kg,
            is_foot: false,
            is_cloth: false,
            lever: 0.0,
        };
        let mut nodes: Vec<Node> = (0..joints.len()).map(|joint| node([joint; 2], 0.0)).collect();
        for bar in self.linkage.bars() {
            let kg = TUBE_KG_PER_CELL * self.size * bar.length * self.cells_per_unit;
            let is_shin = bar.joints.iter().any(|joint| joints[*joint].foot);
            let at_each_end = if is_shin { kg / 6.0 } else { kg / 2.0 };
            bar.joints.iter().for_each(|joint| nodes[*joint].kg += at_each_end);
            nodes.extend(is_shin.then(|| node(bar.joints, kg - 2.0 * at_each_end)));
        }
        for (node, _) in nodes.iter_mut().zip(joints).filter(|(_, joint)| joint.foot) {
            node.offset.y -= self.stilt + self.foot_radius;
            node.kg += FOOT_KG * self.size * self.size;
            node.is_foot = true;
        }
        let frame_kg =
            FRAME_KG_PER_CELL * self.size * 2.0 * self.half_width / (self.legs.len() / 2) as f64;
        for (node, _) in nodes.iter_mut().zip(joints).filter(|(_, joint)| joint.fixed) {
            node.kg += frame_kg;
        }
        nodes
    }

    /// The top and the sides of each rotor, and the corners of the sail.
    fn frame_nodes(&self) -> Vec<Node> {
        let kg = ROTOR_KG * self.size * self.size / 3.0;
        let rim = [DVec3::Y, DVec3::Z, DVec3::NEG_Z].map(|side| side * self.rotor_radius);
        let node = |offset: DVec3, lever: f64| Node {
            ends: [0; 2],
            offset,
            kg,
            is_foot: false,
            is_cloth: true,
            lever,
        };
        // Neighbouring rotors turn opposite ways.
        let hubs = self.rotor_hubs.iter().zip([1.0, -1.0].into_iter().cycle());
        let rims = hubs.flat_map(|(hub, way)| rim.map(|side| node(*hub + side, way * side.z)));
        rims.chain(self.sail().map(|corner| node(corner, 0.0))).collect()
    }

    /// Finds the stride, the hull, and the crank angle at which it stands lowest.
    fn survey_turn(&mut self) {
        const ANGLES: usize = 360;
        let mut least_potential = f64::INFINITY;
        for crank in (0..ANGLES).map(|index| TAU * index as f64 / ANGLES as f64) {
            let stance = self.stance(crank);
            let motions = || self.nodes.iter().map(|node| (node, stance.motion(node)));
            // Mirrored legs have the same stride, so it is measured on one of each pair.
            let is_mirrored =
                |node: &Node| (node.ends[0] - 1) / self.linkage.joints().len() % 2 == 1;
            let feet = motions()
                .filter(|(node, _)| node.is_foot && !is_mirrored(node))
                .map(|(_, motion)| motion);
            let lowest = feet.min_by(|a, b| a[0].y.total_cmp(&b[0].y));
            self.cells_per_radian -= lowest.map_or(0.0, |[_, rate, _]| rate.x) / ANGLES as f64;

            let floor = motions().map(|(_, [at, ..])| at.y).fold(0.0, f64::min);
            let potential = motions().map(|(node, [at, ..])| node.kg * (at.y - floor)).sum();
            if potential < least_potential {
                (least_potential, self.resting_crank) = (potential, crank);
            }
            self.hull =
                motions().fold(self.hull, |[low, high], (_, [at, ..])| [low.min(at), high.max(at)]);
        }
    }
}

/// A linkage's measurements in cells, from its crank's centre, over a whole turn.
struct Measurements {
    lowest_foot: f64,
    stilt: f64,
    reach: f64,
}

impl Measurements {
    fn of(linkage: &Linkage, cells_per_unit: f64) -> Result<Self> {
        let centre = linkage.joints()[linkage.crank()[0]].at;
        let turn = (0..72).map(|index| linkage.pose(TAU * f64::from(index) / 72.0));
        let points: Vec<(DVec2, bool)> = turn
            .flat_map(|pose| pose.zip(linkage.joints()))
            .map(|(motion, joint)| ((motion.at - centre) * cells_per_unit, joint.foot))
            .collect();
        let lowest = |feet: bool| {
            points.iter().filter(|point| point.1 == feet).map(|point| point.0.y).reduce(f64::min)
        };
        let lowest_foot =
            lowest(true).context("a beest's linkage needs a joint with `foot = true`")?;
        let lowest_other = lowest(false).unwrap_or(0.0);
        let reach = points.iter().map(|point| point.0.length()).fold(0.0, f64::max);
        // Chebyshev's own walking machine hung its legs from such feet.
        let stilt =
            if lowest_foot < lowest_other { 0.0 } else { lowest_foot - lowest_other + reach / 2.0 };
        Ok(Self { lowest_foot, stilt, reach })
    }
}
