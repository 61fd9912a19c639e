//! Finds an order in which a linkage's joints can be placed.

use anyhow::{Context, Result, ensure};
use glam::DVec2;

use super::change_points;
use super::check::{check_parts, check_turn};
use super::group::Group;
use super::place::{NO_SLACK, Placement, Point, apex, place_all};
use super::{Bar, Definition};

/// The most joints, which lets a set of them be the bits of a word.
pub(super) const MAX_JOINTS: usize = 64;
/// The most joints that are solved together.
const MAX_GROUP: usize = 8;

pub(super) type JointSet = u64;

pub(super) fn set_of(joints: impl IntoIterator<Item = usize>) -> JointSet {
    joints.into_iter().fold(0, |set, joint| set | 1 << joint)
}

pub(super) fn plan(definition: &Definition) -> Result<Vec<Placement>> {
    check_parts(definition)?;
    let mut planner = Planner::starting_with_frame_and_crank(definition)?;
    while !planner.unplaced().is_empty() {
        planner.place_next()?;
    }
    check_turn(definition, &planner.placements)?;
    Ok(planner.placements)
}

struct Planner<'a> {
    definition: &'a Definition,
    placements: Vec<Placement>,
    placed: JointSet,
    /// Sets of joints that keep their distances from each other.
    rigid_bodies: Vec<JointSet>,
}

impl<'a> Planner<'a> {
    fn starting_with_frame_and_crank(definition: &'a Definition) -> Result<Self> {
        let &Definition { ref joints, ref bars, centre, tip, .. } = definition;
        let crank = bars.iter().find(|bar| set_of(bar.joints) == set_of([centre, tip]));
        let (from, to) = (&joints[centre].name, &joints[tip].name);
        let crank =
            crank.with_context(|| format!("the crank needs a bar from `{from}` to `{to}`"))?;
        let fixed = || (0..joints.len()).filter(|joint| joints[*joint].fixed);
        let placements =
            fixed().map(|joint| Placement::Fixed { joint, at: joints[joint].at }).chain([
                Placement::Crank { joint: tip, centre: joints[centre].at, radius: crank.length },
            ]);
        Ok(Self {
            definition,
            placements: placements.collect(),
            placed: set_of(fixed().chain([tip])),
            rigid_bodies: bars
                .iter()
                .map(|bar| set_of(bar.joints))
                .chain([set_of(fixed())])
                .collect(),
        })
    }

    fn unplaced(&self) -> Vec<usize> {
        (0..self.definition.joints.len()).filter(|joint| self.placed & 1 << joint == 0).collect()
    }

    fn points_at(&self, angle: f64) -> Vec<Point> {
        let mut points = vec![Point::default(); self.definition.joints.len()];
        place_all(&self.placements, angle, &mut points);
        points
    }

    /// Every way to hang an unplaced joint from two placed ones: the joint, parents and lengths.
    fn triangles(&self) -> Vec<(usize, [usize; 2], [f64; 2])> {
        let mut triangles = Vec::new();
        for joint in self.unplaced() {
            let anchors: Vec<(usize, f64)> = (self.bars_holding(1 << joint).iter())
                .map(|&Bar { joints: [a, b], length }| (if a == joint { b } else { a }, length))
                .collect();
            for (index, &(a, to_a)) in anchors.iter().enumerate() {
                triangles.extend(
                    anchors[..index].iter().map(|&(b, to_b)| (joint, [a, b], [to_a, to_b])),
                );
            }
        }
        triangles
    }

    /// The bars that join the joints of `set` to each other and to placed joints.
    fn bars_holding(&self, set: JointSet) -> Vec<Bar> {
        let holds = |ends: JointSet| ends & set != 0 && ends & !(set | self.placed) == 0;
        self.definition.bars.iter().filter(|bar| holds(set_of(bar.joints))).copied().collect()
    }

    fn body_holding(&self, parents: [usize; 2]) -> Option<usize> {
        self.rigid_bodies.iter().position(|body| body & set_of(parents) == set_of(parents))
    }

    fn place_next(&mut self) -> Result<()> {
        // A joint that a rigid body carries cannot jam, so those go first.
        let triangles = self.triangles().into_iter();
        let best = triangles.min_by_key(|(_, parents, _)| self.body_holding(*parents).is_none());
        let Some((joint, parents, lengths)) = best else { return self.place_group() };

        let points = self.points_at(0.0);
        let [a, b] = parents.map(|parent| points[parent]);
        let (along, height_squared) = apex(a, b, lengths);
        let hint = &self.definition.joints[joint];
        let body = self.body_holding(parents);
        let parents_at = |angle| {
            let points = self.points_at(angle);
            parents.map(|parent| points[parent])
        };
        let changes =
            if body.is_some() { Vec::new() } else { change_points::find(parents_at, lengths) };
        let starts_in_line = change_points::height_near(&changes, 0.0).is_some();
        let reaches = starts_in_line || height_squared.re > -NO_SLACK;
        ensure!(reaches, "the bars of `{}` do not meet at crank angle 0", hint.name);
        let side = if (b.at() - a.at()).perp_dot(hint.at - a.at()) < 0.0 { -1.0 } else { 1.0 };
        let dyad =
            |side| Placement::Dyad { joint, parents, lengths, side, changes: changes.clone() };
        let placement = match body {
            Some(body) => {
                self.rigid_bodies[body] |= 1 << joint;
                let height =
                    if height_squared.re > NO_SLACK { height_squared.re.sqrt() } else { 0.0 };
                Placement::Carried { joint, parents, offset: DVec2::new(along.re, side * height) }
            }
            // Its place then tells neither way from the other. A parallelogram is smoother than its
            // crossed twin.
            None if starts_in_line => {
                let [left, right] = [1.0, -1.0].map(|side| self.roughness(joint, dyad(side)));
                dyad(if left <= right { 1.0 } else { -1.0 })
            }
            None => dyad(side),
        };
        self.placements.push(placement);
        self.placed |= 1 << joint;
        Ok(())
    }

    /// The sum of a joint's squared accelerations around a turn, if it were placed so.
    fn roughness(&self, joint: usize, placement: Placement) -> f64 {
        let (placements, mut points) =
            ([&self.placements[..], &[placement]].concat(), self.points_at(0.0));
        let at_degree = |degree: u16| {
            place_all(&placements, f64::from(degree).to_radians(), &mut points);
            points[joint].motion().curve.length_squared()
        };
        (0..360).map(at_degree).sum()
    }

    /// Places the smallest set of joints that has two bars for each of them.
    fn place_group(&mut self) -> Result<()> {
        let unplaced = self.unplaced();
        let is_held =
            |set: &JointSet| self.bars_holding(*set).len() >= 2 * set.count_ones() as usize;
        let names = list_names(self.definition, &unplaced);
        ensure!(is_held(&set_of(unplaced.clone())), "{names} not held by enough bars");

        // Drop any joint, with whatever then hangs loose, as long as the rest stays held.
        let mut set = set_of(unplaced.clone());
        for joint in &unplaced {
            let rest = self.without_loose_joints(set & !(1 << joint));
            if rest != 0 && is_held(&rest) {
                set = rest;
            }
        }
        let joints: Vec<usize> =
            unplaced.into_iter().filter(|joint| set & 1 << joint != 0).collect();
        let names = list_names(self.definition, &joints);
        ensure!(
            joints.len() <= MAX_GROUP,
            "{names} held only by each other; the most is {MAX_GROUP}"
        );
        let mut bars = self.bars_holding(set);
        bars.truncate(2 * joints.len());
        let start = joints.iter().map(|joint| self.definition.joints[*joint].at).collect();
        let group = Group::trace(joints, bars, start, |angle| self.points_at(angle));
        let assembles = group.place(0.0, &mut self.points_at(0.0)).amount.re > 0.0;
        ensure!(assembles, "{names} not near a place where the bars fit at crank angle 0");
        self.placements.push(Placement::Group(group));
        self.placed |= set;
        Ok(())
    }

    /// Strips joints with two bars or fewer, which cannot help to hold the others.
    fn without_loose_joints(&self, set: JointSet) -> JointSet {
        let bars = self.bars_holding(set);
        let degree = |joint: &usize| bars.iter().filter(|bar| bar.joints.contains(joint)).count();
        let kept =
            set_of((0..MAX_JOINTS).filter(|joint| set & 1 << joint != 0 && degree(joint) > 2));
        if kept == set { set } else { self.without_loose_joints(kept) }
    }
}

/// "`a` is", or "`a`, `b` and `c` are".
fn list_names(definition: &Definition, joints: &[usize]) -> String {
    let names: Vec<_> =
        joints.iter().map(|joint| format!("`{}`", definition.joints[*joint].name)).collect();
    match &names[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{} and {last} are", others.join(", "))
        }
        _ => format!("{} is", names.concat()),
    }
}
