//! What a hand can do to a beest: put it down, push it, lift it, right it and point at it.

use glam::{DMat3, DQuat, DVec2, DVec3, IVec3, Vec3Swizzles};

use super::ground::{Ground, feel};
use super::motion::Motion;
use super::posed::Posed;
use super::{Beest, CELLS_PER_METRE};

/// The fastest that a push can make a beest go, in m/s.
const MAX_PUSHED_SPEED: f64 = 15.0;
/// The steepest slope that a beest is set down along.
const MAX_SLOPE: f64 = 0.7;

impl Beest {
    /// Stands it, still and upright, on the ground at (x, z), or as near as the world's edges let it.
    ///
    /// It takes the lowest floor that has room for it, so it stands under a roof and not on it.
    pub fn place(&mut self, at: DVec2, heading_deg: f64, ground: &impl Ground) {
        let world = ground.world_size().as_dvec3();
        let [low, high] = self.body.anatomy.hull;
        let level = DMat3::from_rotation_y(heading_deg.to_radians());
        let margin = (level.abs() * high).xz().min(world.xz() / 2.0);
        let at = at.max(margin).min(world.xz() - margin);
        let floor_at =
            |offset: DVec3| lowest_floor(ground, at + (level * offset).xz(), high.y - low.y);

        // Lean with the ground, unless it is a cliff or a wall and not a slope.
        let floor = floor_at(DVec3::ZERO);
        let slope_along = |offset: DVec3| {
            let slope = (floor_at(offset) - floor_at(-offset)) / (2.0 * offset.length());
            if slope.abs() < MAX_SLOPE { slope } else { 0.0 }
        };
        let up =
            DVec3::new(-slope_along(DVec3::X * high.x * 0.6), 1.0, -slope_along(DVec3::Z * high.z));
        let attitude =
            DQuat::from_mat3(&level) * DQuat::from_rotation_arc(DVec3::Y, up.normalize());
        self.set_still(DVec3::new(at.x, floor, at.y), attitude);
        self.rise_clear_of(ground);
        self.stay_within(world);
    }

    /// Stands it upright where it is, facing the way it faced.
    pub fn right(&mut self, ground: &impl Ground) {
        self.place(self.position().xz(), self.heading_deg(), ground);
    }

    /// Holds it still with its centre of mass at `position`, or as far above as clears the ground.
    pub fn lift_to(&mut self, position: DVec3, ground: &impl Ground) {
        let world = ground.world_size().as_dvec3();
        if position.is_finite() {
            self.set_still(position.clamp(DVec3::ZERO, world), self.state.motion.world_from_body);
            self.rise_clear_of(ground);
            self.stay_within(world);
        }
    }

    /// Adds to its velocity.
    pub fn push(&mut self, by_m_per_sec: DVec3) {
        if by_m_per_sec.length().is_finite() {
            let velocity = self.velocity() + by_m_per_sec;
            self.state.motion.velocity =
                velocity.clamp_length_max(MAX_PUSHED_SPEED) * CELLS_PER_METRE;
            self.wake();
        }
    }

    /// How far along a ray, in lengths of `direction`, it meets the box around the beest.
    pub fn hit(&self, origin: DVec3, direction: DVec3) -> Option<f64> {
        let posed = Posed::new(self);
        let (origin, direction) =
            (posed.body_from_world(origin), posed.world_from_body.transpose() * direction);
        let [a, b] = self.body.anatomy.hull.map(|corner| (corner - origin) / direction);
        let (enters, leaves) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        (enters <= leaves).then_some(enters)
    }

    fn set_still(&mut self, position: DVec3, attitude: DQuat) {
        self.state.motion = Motion::at_rest(position, attitude, self.state.motion.crank);
        self.state.forces.clear();
        self.wake();
    }

    fn rise_clear_of(&mut self, ground: &impl Ground) {
        let posed = Posed::new(self);
        let points: Vec<DVec3> =
            self.body.anatomy.nodes.iter().map(|node| posed.node(node).at).collect();
        let mut rise = 0.0;
        loop {
            let surfaces =
                points.iter().filter_map(|at| feel(ground, *at + DVec3::Y * rise).surface);
            let depth = surfaces.map(|surface| -surface.gap).fold(0.0, f64::max);
            if depth < 0.01 {
                break;
            }
            rise += depth;
        }
        self.state.motion.position.y += rise;
    }
}

/// The height of the lowest floor in a column that has `headroom` above it.
fn lowest_floor(ground: &impl Ground, column: DVec2, headroom: f64) -> f64 {
    let column = column.floor().as_ivec2();
    let mut floor = 0;
    for y in 0..ground.world_size().y as i32 {
        if f64::from(y - floor) > headroom {
            break;
        }
        if ground.footing(IVec3::new(column.x, y, column.y)).bears_weight() {
            floor = y + 1;
        }
    }
    floor.into()
}
