//! Finds what a beest touches in a step: the ground, liquids, the world's edges and other beests.

use glam::{DMat3, DVec3};

use super::Beest;
use super::anatomy::Node;
use super::contact::{Contact, Law, Side, axes_around};
use super::ground::{Ground, Surface, feel_along};
use super::posed::{BodyPoint, Posed, Scaled};

const GROUND_FRICTION: f64 = 0.8;
/// A foot that swings forwards skids over powder, where one that pushes back digs in. Astride a brink,
/// feet touch only where they turn round, so with one friction for both the beest would tread there for ever.
const SKID_FRICTION: f64 = 0.15;
/// Tube on tube.
const BUMP_FRICTION: f64 = 0.2;
/// How hard ground on all sides holds one buried node, as a share of the beest's weight.
const POWDER_GRIP: f64 = 0.06;
const SOLID_GRIP: f64 = 1.0;
/// How strongly the push of a slope of powder is bent upwards.
const POWDER_YIELD: f64 = 4.0;
/// Water's drag on a node against its mass and its speed squared, in the default beest's cells.
const LIQUID_DRAG: f64 = 1.0;
/// Overlap with something hard beyond this many cells is undone, at this many cells a second.
/// Powder never pushes back like that, so sand poured on a foot cannot lift the beest.
const OVERLAP_ALLOWED: f64 = 0.05;
const RECOVERY_SPEED: f64 = 0.5;
/// The room that a beest keeps around itself from another, in cells.
const ELBOW_ROOM: f64 = 1.5;

/// The direction in which a surface pushes. A slope of powder gives way sideways, so a foot ploughs
/// into it. If it did not, feet that close on each other across a bump would wedge the crank.
fn bearing_normal(surface: &Surface) -> DVec3 {
    let is_loose_slope = surface.is_powder && surface.normal.y > 0.0;
    if is_loose_slope {
        (surface.normal + DVec3::Y * POWDER_YIELD).normalize()
    } else {
        surface.normal
    }
}

/// A contact between one of a beest's nodes and the ground.
pub(super) struct Touch {
    pub node: usize,
    pub at: DVec3,
    pub axes: DMat3,
    /// Whether the node is on or in powder, whether or not it bears any weight there.
    pub is_in_powder: bool,
    /// The index of its [`Contact`].
    pub contact: usize,
}

/// One beest during one step.
pub(super) struct Toucher<'a> {
    pub index: usize,
    pub beest: &'a Beest,
    pub posed: &'a Posed,
    /// Where each of its nodes is.
    pub nodes: &'a [BodyPoint],
    pub secs: f64,
}

impl Toucher<'_> {
    /// Adds the contacts with the ground and the world's edges, and applies the drag of liquids.
    pub fn meet_world(
        &self,
        ground: &impl Ground,
        velocity: &mut Scaled,
        contacts: &mut Vec<Contact>,
    ) -> Vec<Touch> {
        let Self { index, beest, posed, nodes, secs } = *self;
        let anatomy = &beest.body.anatomy;
        let world = ground.world_size().as_dvec3();
        let mut touches = Vec::new();
        for (node_index, (node, point)) in anatomy.nodes.iter().zip(nodes).enumerate() {
            let node_velocity = posed.velocity_of(point);
            let travel = node_velocity * secs;
            let feel = feel_along(ground, point.at, travel);
            if feel.is_wet {
                // Never more than stops the node, so that drag cannot add energy at any speed.
                let tube_kg = node.kg.min(beest.body.mean_node_kg());
                let lost = (LIQUID_DRAG * travel.length() / anatomy.size).min(1.0);
                *velocity += posed.impulse_at(point, node_velocity * (-lost * tube_kg));
            }
            if let Some(surface) = feel.surface {
                let axes = axes_around(bearing_normal(&surface));
                let first_guess = axes.transpose() * beest.state.force_on(node_index) * secs;
                let is_in_powder = surface.is_powder && surface.gap < OVERLAP_ALLOWED;
                touches.push(Touch {
                    node: node_index,
                    at: point.at,
                    axes,
                    is_in_powder,
                    contact: contacts.len(),
                });
                let side = Side::new(index, posed, point, axes);
                contacts.push(Contact::new(side, None, self.law_of(node, &surface), first_guess));
            }
            let edges = [
                (point.at.x, DVec3::X),
                (point.at.z, DVec3::Z),
                (world.x - point.at.x, DVec3::NEG_X),
                (world.z - point.at.z, DVec3::NEG_Z),
            ];
            for (gap, normal) in edges {
                if gap < 1.0 + (-travel.dot(normal)).max(0.0) {
                    let law = Law { least_speed: self.least_speed(gap), friction: 0.0, grip: 0.0 };
                    let side = Side::new(index, posed, point, axes_around(normal));
                    contacts.push(Contact::new(side, None, law, DVec3::ZERO));
                }
            }
        }
        touches
    }

    /// Adds the contacts between this beest's nodes and the box around another.
    pub fn meet_beest(&self, other: &Toucher, contacts: &mut Vec<Contact>) {
        let closing = (self.posed.velocity - other.posed.velocity).length() * self.secs;
        let reach = self.beest.reach() + other.beest.reach() + ELBOW_ROOM + closing;
        if self.beest.position().distance(other.beest.position()) > reach {
            return;
        }
        let [low, high] = other.beest.body.anatomy.hull;
        // Beests that start in each other pass through until they have walked apart.
        let middle = other.posed.body_from_world(self.beest.position());
        if middle == middle.clamp(low, high) {
            return;
        }
        for point in self.nodes {
            let local = other.posed.body_from_world(point.at);
            let outside = local - local.clamp(low, high);
            let gap = outside.length() - ELBOW_ROOM;
            // A node inside the box has no way out.
            if outside == DVec3::ZERO || gap > 1.0 + closing {
                continue;
            }
            let axes = axes_around(other.posed.world_from_body * outside.normalize());
            let near = Side::new(self.index, self.posed, point, axes);
            let far = Side::new(other.index, other.posed, &other.posed.frame_point(local), -axes);
            let law =
                Law { least_speed: self.least_speed(gap), friction: BUMP_FRICTION, grip: 0.0 };
            contacts.push(Contact::new(near, Some(far), law, DVec3::ZERO));
        }
    }

    fn law_of(&self, node: &Node, surface: &Surface) -> Law {
        let [_, rate, _] = self.posed.stance().motion(node);
        let is_swinging = node.is_foot && rate.x * self.beest.body.anatomy.cells_per_radian > 0.0;
        let grip = if surface.is_powder { POWDER_GRIP } else { SOLID_GRIP };
        let is_soft = surface.is_powder || surface.is_buried;
        Law {
            least_speed: self.least_speed(if is_soft { surface.gap.max(0.0) } else { surface.gap }),
            friction: if surface.is_powder && is_swinging {
                SKID_FRICTION
            } else {
                GROUND_FRICTION
            },
            grip: if surface.is_buried { grip * self.beest.body.weight() * self.secs } else { 0.0 },
        }
    }

    fn least_speed(&self, gap: f64) -> f64 {
        let overlap = (-gap - OVERLAP_ALLOWED).max(0.0);
        (overlap / self.secs).min(RECOVERY_SPEED) - gap.max(0.0) / self.secs
    }
}
