//! A beest as spheres and cylinders, for drawing.

use std::f64::consts::TAU;

use glam::{DMat3, DVec3, Vec3};

use super::Beest;
use super::anatomy::{Anatomy, Leg, Stance};
use super::posed::Posed;

const TUBE: [u8; 3] = [232, 200, 120];
const FRAME: [u8; 3] = [214, 172, 92];
const LASHING: [u8; 3] = [120, 84, 48];
const CLOTH: [u8; 3] = [250, 246, 236];
/// Sizes in cells, for the default beest.
const TUBE_RADIUS: f64 = 0.36;
const FRAME_RADIUS: f64 = 0.5;
const JOINT_RADIUS: f64 = 0.62;
/// How far to each side a bar forks where it meets the frame, which is what keeps a leg in plane.
const FORK: f64 = 3.0;
const CRANK_WEB: f64 = 1.5;
const BLADES: usize = 6;
/// A blade is a fan of this many battens, over this share of the angle between two blades.
const BATTENS: usize = 7;
const BLADE_COVER: f64 = 0.55;
const SAIL_BATTENS: usize = 22;
const ROTOR_TURNS_PER_CRANK_TURN: f64 = 4.0;

/// A cylinder, or a sphere if its ends are the same point. Lengths are in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    /// One end.
    pub from: Vec3,
    /// The other end.
    pub to: Vec3,
    /// The radius.
    pub radius: f32,
    /// Its colour in the tube finish, as sRGB.
    pub color: [u8; 3],
}

impl Beest {
    /// As it was a moment ago, going by its speeds.
    pub(crate) fn earlier(&self, secs: f64) -> Self {
        let mut earlier = self.clone();
        earlier.state.motion.coast(&self.body.inertia, -secs);
        earlier
    }

    /// The whole body, in the world's coordinates.
    pub fn pieces(&self) -> Vec<Piece> {
        let posed = Posed::new(self);
        let anatomy = &self.body.anatomy;
        let mut sketch =
            Sketch { anatomy, posed: &posed, stance: posed.stance(), pieces: Vec::new() };
        anatomy.legs.iter().for_each(|leg| sketch.leg(leg));
        sketch.crankshaft();
        sketch.frame();
        sketch.sail(self.state.motion.crank);
        for (index, hub) in anatomy.rotor_hubs.iter().enumerate() {
            let hand = if index % 2 == 0 { 1.0 } else { -1.0 };
            sketch.rotor(*hub, self.state.motion.crank * ROTOR_TURNS_PER_CRANK_TURN, hand);
        }
        sketch.pieces
    }
}

/// Collects pieces that are given in the body's coordinates.
struct Sketch<'a> {
    anatomy: &'a Anatomy,
    posed: &'a Posed,
    stance: &'a Stance,
    pieces: Vec<Piece>,
}

impl Sketch<'_> {
    fn tube(&mut self, from: DVec3, to: DVec3, radius: f64, color: [u8; 3]) {
        let [from, to] = [from, to].map(|at| self.posed.frame_point(at).at.as_vec3());
        self.pieces.push(Piece { from, to, radius: (radius * self.anatomy.size) as f32, color });
    }

    fn knot(&mut self, at: DVec3) {
        self.tube(at, at, JOINT_RADIUS, LASHING);
    }

    fn joint(&self, leg: &Leg, joint: usize) -> DVec3 {
        self.stance.0[leg.first_point + joint].at.extend(leg.z)
    }

    fn across(&self, cells: f64) -> DVec3 {
        DVec3::Z * cells * self.anatomy.size
    }

    fn leg(&mut self, leg: &Leg) {
        let anatomy = self.anatomy;
        let (joints, crank) = (anatomy.linkage.joints(), anatomy.linkage.crank());
        for bar in anatomy
            .linkage
            .bars()
            .iter()
            .filter(|bar| !bar.joints.iter().all(|end| crank.contains(end)))
        {
            let forks =
                bar.joints.map(|end| self.across(if joints[end].fixed { FORK } else { 0.0 }));
            let [from, to] = bar.joints.map(|end| self.joint(leg, end));
            self.tube(from + forks[0], to + forks[1], TUBE_RADIUS, TUBE);
            if forks != [DVec3::ZERO; 2] {
                self.tube(from - forks[0], to - forks[1], TUBE_RADIUS, TUBE);
            }
        }
        for (index, joint) in joints.iter().enumerate().filter(|(index, _)| !crank.contains(index))
        {
            let at = self.joint(leg, index);
            if joint.fixed {
                self.knot(at + self.across(FORK));
                self.knot(at - self.across(FORK));
            } else {
                self.knot(at);
            }
            if joint.foot {
                let sole = at - DVec3::Y * anatomy.stilt;
                self.tube(at, sole, TUBE_RADIUS, TUBE);
                self.tube(sole, sole, anatomy.foot_radius / anatomy.size, LASHING);
            }
        }
    }

    /// One bent tube, from end to end through every pin.
    fn crankshaft(&mut self) {
        let (web, end) = (self.across(CRANK_WEB), self.frame_end());
        let mut bends = vec![-end];
        for leg in self.anatomy.legs.iter().step_by(2) {
            let [centre, pin] = self.anatomy.linkage.crank().map(|joint| self.joint(leg, joint));
            bends.extend([centre - 2.0 * web, pin - web, pin + web, centre + 2.0 * web]);
        }
        bends.push(end);
        for &[from, to] in bends.array_windows() {
            self.tube(from, to, FRAME_RADIUS, FRAME);
        }
        bends.into_iter().for_each(|bend| self.knot(bend));
    }

    fn frame_end(&self) -> DVec3 {
        DVec3::Z * self.anatomy.half_width + self.across(FORK + 1.0)
    }

    /// A spar through each fixed joint, ribs that tie them to the crankshaft, and the masts.
    fn frame(&mut self) {
        let (anatomy, end) = (self.anatomy, self.frame_end());
        let joints = anatomy.linkage.joints();
        let is_pivot = |joint: &usize| joints[*joint].fixed && *joint != anatomy.linkage.crank()[0];
        for joint in (0..joints.len()).filter(is_pivot) {
            let pivots = [0, 1].map(|leg| self.joint(&anatomy.legs[leg], joint).with_z(0.0));
            for pivot in pivots {
                self.tube(pivot - end, pivot + end, FRAME_RADIUS, FRAME);
                for side in [-end, end] {
                    self.tube(pivot + side, side, FRAME_RADIUS, FRAME);
                    self.knot(pivot + side);
                }
                for hub in &anatomy.rotor_hubs {
                    // The masts stand behind the rotors' plane, and a level shaft joins the two.
                    let top = *hub + DVec3::X * pivot.x * 0.2;
                    self.tube(pivot.with_z(hub.z), top, TUBE_RADIUS, FRAME);
                    self.tube(top, *hub, FRAME_RADIUS, FRAME);
                    self.knot(top);
                }
            }
            for side in [-end, end] {
                self.tube(pivots[0] + side, pivots[1] + side, TUBE_RADIUS, FRAME);
            }
        }
    }

    /// A fan of cloth on a boom. A ripple runs up it as the crank turns.
    fn sail(&mut self, crank: f64) {
        let [tack, clew, head] = self.anatomy.sail();

        for (from, to) in
            [(DVec3::ZERO, tack), (DVec3::ZERO, tack.midpoint(clew)), (tack, clew), (tack, head)]
        {
            self.tube(from, to, FRAME_RADIUS, FRAME);
            self.knot(to);
        }
        for share in (1..SAIL_BATTENS).map(|batten| batten as f64 / SAIL_BATTENS as f64) {
            let ripple = 4.0 * share * (1.0 - share) * libm::sin(TAU * share + 3.0 * crank);
            let edge = clew.lerp(head, share) + self.across(ripple);
            self.tube(tack.lerp(edge, 0.1), edge, 1.2 * TUBE_RADIUS, CLOTH);
        }
    }

    /// Cloth blades, each twisted like a screw of this `hand`.
    fn rotor(&mut self, hub: DVec3, angle: f64, hand: f64) {
        let radius = self.anatomy.rotor_radius;
        let rim = |blades: f64, depth: f64| {
            let turn = DMat3::from_rotation_x(hand * (angle + TAU * blades / BLADES as f64));
            turn * DVec3::new(depth * radius, radius, 0.0)
        };
        self.tube(hub, hub, 2.0 * FRAME_RADIUS, LASHING);
        for blade in (0..BLADES).map(|blade| blade as f64) {
            let tip = hub + rim(blade, 0.0);
            self.tube(hub, tip, TUBE_RADIUS, FRAME);
            self.tube(tip, hub + rim(blade + 1.0, 0.0), TUBE_RADIUS / 3.0, LASHING);
            for share in (1..=BATTENS).map(|batten| batten as f64 / BATTENS as f64) {
                let edge = rim(blade + BLADE_COVER * share, 0.15 * share) * (0.95 - 0.12 * share);
                self.tube(hub + edge * 0.2, hub + edge, 1.3 * TUBE_RADIUS, CLOTH);
            }
        }
    }
}
