//! A player on foot, who falls, lands, jumps, climbs steps and wades.
//!
//! It feels only the cells around it, which come back from the GPU a frame after they are asked for.

use anyhow::Result;
use glam::{IVec3, UVec3, Vec3};
use zandbak_compute::RecentBlast;
use zandbak_compute::ground::{ArrivingPhases, ArrivingStreams, Sampler, StreamGauge};
use zandbak_compute::units::CELLS_PER_METRE;

use super::Steering;
use crate::Sandbox;
use crate::beest::{Footing, Ground, GroundBox, kick};

/// In cells: a child of 1.2 m, who fits through the doors that people build.
const HEIGHT: f32 = 24.0;
const EYE_HEIGHT: f32 = 22.0;
const HALF_WIDTH: f32 = 3.0;
const HIGHEST_STEP: u32 = 6;
/// In cells a second.
const WALKING: f32 = 45.0;
const JUMPING: f32 = 75.0;
const SWIMMING: f32 = 30.0;
const SINKING: f32 = 20.0;
const FALLING: f32 = 300.0;
const GRAVITY: f32 = 196.0;
/// Short enough that no step passes through a cell.
const STEP_SECS: f32 = 1.0 / FALLING;
/// How far around its body the cells are asked for.
const MARGIN: f32 = 32.0;

pub struct Walker {
    /// The middle of its soles.
    feet: Vec3,
    rising: f32,
    /// Its speed over the ground from a blast, until it lands.
    flung: Vec3,
    /// How far the eye still lags below its place, after a step up.
    crouch: f32,
    is_standing: bool,
    world_size: UVec3,
    ground: Option<GroundBox>,
    arriving: Option<([UVec3; 2], ArrivingPhases, ArrivingStreams)>,
    /// The blasts that it has felt, or that came before it.
    blasts: Option<Vec<RecentBlast>>,
    /// The box and the revision that were last asked about.
    asked: Option<([UVec3; 2], u64)>,
}

impl Walker {
    pub fn new(at: Vec3, world_size: UVec3) -> Self {
        let mut walker = Self {
            feet: at.with_y(at.y.clamp(0.0, world_size.y as f32)),
            rising: 0.0,
            flung: Vec3::ZERO,
            crouch: 0.0,
            is_standing: false,
            world_size,
            ground: None,
            arriving: None,
            blasts: None,
            asked: None,
        };
        walker.feet = walker.within_world(walker.feet);
        walker
    }

    pub fn eye(&self) -> Vec3 {
        self.feet + Vec3::Y * (EYE_HEIGHT - self.crouch)
    }

    pub fn is_moving(&self) -> bool {
        !self.is_standing || self.crouch > 0.0 || self.arriving.is_some()
    }

    /// Takes in the cells that have arrived, and asks again if it or they may have changed.
    pub fn feel_around(
        &mut self,
        sampler: &Sampler,
        gauge: &StreamGauge,
        sandbox: &Sandbox,
        revision: u64,
    ) -> Result<()> {
        if self.world_size != sandbox.size() {
            *self = Self::new(self.feet, sandbox.size());
        }
        let has_arrived = |(_, phases, blasts): &mut (_, ArrivingPhases, ArrivingStreams)| {
            phases.is_ready() && blasts.is_ready()
        };
        if let Some(([min, max], phases, blasts)) = self.arriving.take_if(has_arrived) {
            let ground = GroundBox::from_words(self.world_size, min, max - min, phases.take()?);
            self.feel_blasts(blasts.take()?.1);
            self.ground = Some(ground);
            self.is_standing = false;
        }
        let [min, max] = self.cells_around(self.feet, MARGIN);
        let min = min.with_x(min.x - min.x % Sampler::WORD_CELLS);
        let max = max.with_x(max.x.next_multiple_of(Sampler::WORD_CELLS));
        if self.arriving.is_none() && self.asked != Some(([min, max], revision)) {
            let mut commands = sandbox.gpu().commands("walker");
            let phases = sampler.read(&mut commands, min, max - min);
            self.arriving = Some((
                [min, max],
                phases,
                gauge.read(&mut commands, self.cells_around(self.feet, 0.0))?,
            ));
            self.asked = Some(([min, max], revision));
            commands.submit()?;
        }
        Ok(())
    }

    /// The heading is in the world's axes.
    pub fn advance(&mut self, steering: Steering, secs: f32) {
        let Some(ground) = self.ground.take() else { return };
        let steps = (secs / STEP_SECS).ceil();
        for _ in 0..steps as u32 {
            let ([min, max], [low, high]) = (self.cells_around(self.feet, 8.0), ground.cells());
            if min.cmplt(low).any() || max.cmpgt(high).any() {
                break;
            }
            self.step(&ground, steering, secs / steps);
        }
        self.ground = Some(ground);
    }

    fn step(&mut self, ground: &impl Ground, steering: Steering, secs: f32) {
        self.crouch = (self.crouch - (8.0 * self.crouch + 4.0) * secs).max(0.0);
        if !fits(ground, self.feet) {
            // Buried, so it works its way up.
            self.feet.y += FALLING / 3.0 * secs;
            (self.rising, self.is_standing) = (0.0, false);
            return;
        }
        let is_wet = |height: f32| {
            ground.footing((self.feet + Vec3::Y * height).floor().as_ivec3()) == Footing::Liquid
        };
        let (wades, swims) = (is_wet(HEIGHT / 6.0), is_wet(HEIGHT / 2.0));
        let speed =
            WALKING * if steering.is_fast { 2.0 } else { 1.0 } * if wades { 0.5 } else { 1.0 };
        let stride = (steering.heading.with_y(0.0).normalize_or_zero() * speed + self.flung) * secs;
        for along in [stride * Vec3::X, stride * Vec3::Z] {
            self.stride(ground, along, self.is_standing || wades);
        }

        self.rising = (self.rising - GRAVITY * secs).max(if swims { -SINKING } else { -FALLING });
        if steering.heading.y > 0.0 && (swims || self.is_standing) {
            self.rising = if swims { SWIMMING } else { JUMPING };
        }
        let next = self.feet + Vec3::Y * self.rising * secs;
        self.is_standing = false;
        if fits(ground, next) {
            self.feet = next;
        } else {
            self.is_standing = self.rising < 0.0;
            self.feet.y = if self.is_standing { self.feet.y.floor() } else { self.feet.y };
            self.rising = 0.0;
        }
        if self.is_standing || swims {
            self.flung = Vec3::ZERO;
        }
    }

    fn feel_blasts(&mut self, blasts: Vec<RecentBlast>) {
        let known = self.blasts.replace(blasts.clone());
        let is_new = |blast: &RecentBlast| {
            let is_same = |other: &RecentBlast| (other.at, other.tick) == (blast.at, blast.tick);
            blast.is_shielded == 0 && known.as_ref().is_some_and(|known| !known.iter().any(is_same))
        };
        let middle = (self.feet + Vec3::Y * HEIGHT / 2.0).as_dvec3();
        for blast in blasts.into_iter().filter(is_new) {
            let kick =
                (kick(&blast.into(), middle, f64::from(HEIGHT / 2.0)) * CELLS_PER_METRE).as_vec3();
            self.rising = (self.rising + kick.y).min(FALLING);
            self.flung = (self.flung + kick.with_y(0.0)).clamp_length_max(FALLING / 2.0);
        }
    }

    fn stride(&mut self, ground: &impl Ground, along: Vec3, can_climb: bool) {
        let (ahead, highest) =
            (self.within_world(self.feet + along), HIGHEST_STEP * u32::from(can_climb));
        let mut places = (0..=highest).map(|rise| ahead + Vec3::Y * rise as f32);
        if let Some(place) = places.find(|&place| place == self.feet || fits(ground, place)) {
            self.crouch = (self.crouch + place.y - self.feet.y).min(HEIGHT / 3.0);
            self.feet = place;
        }
    }

    fn within_world(&self, feet: Vec3) -> Vec3 {
        feet.clamp(Vec3::ZERO, self.world_size.as_vec3()).with_y(feet.y)
    }

    /// The cells of the world within `margin` of a body, and at least one.
    fn cells_around(&self, feet: Vec3, margin: f32) -> [UVec3; 2] {
        let [low, high] = body(feet);
        let min = (low - margin).as_uvec3().min(self.world_size - 1);
        [min, (high + margin).ceil().as_uvec3().clamp(min + 1, self.world_size)]
    }
}

fn body(feet: Vec3) -> [Vec3; 2] {
    let half = Vec3::new(HALF_WIDTH, 0.0, HALF_WIDTH);
    [feet - half, feet + half + Vec3::Y * HEIGHT]
}

fn fits(ground: &impl Ground, feet: Vec3) -> bool {
    let [low, high] = body(feet);
    let (min, max) = (low.floor().as_ivec3(), high.ceil().as_ivec3());
    let lines = (min.y..max.y).flat_map(|y| (min.z..max.z).map(move |z| (y, z)));
    let mut cells = lines.flat_map(|(y, z)| (min.x..max.x).map(move |x| IVec3::new(x, y, z)));
    cells.all(|cell| matches!(ground.footing(cell), Footing::Open | Footing::Liquid))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Along `x`: a floor, a step, a wall that takes a jump, and one that is too high.
    struct Course {
        water_level: u32,
    }

    impl Ground for Course {
        fn world_size(&self) -> UVec3 {
            UVec3::new(208, 120, 16)
        }

        fn footing_inside(&self, cell: UVec3) -> Footing {
            match [10, 14, 25, 60, 60][cell.x as usize / 50] {
                height if cell.y < height => Footing::Solid,
                _ if cell.y < self.water_level => Footing::Liquid,
                _ => Footing::Open,
            }
        }
    }

    fn dropped_on(course: &Course) -> Walker {
        let mut walker = Walker::new(Vec3::new(5.0, 80.0, 8.0), course.world_size());
        walker.ground = Some(GroundBox::copy_of(course, UVec3::ZERO, course.world_size()));
        walk(&mut walker, Vec3::ZERO, 2.0);
        walker
    }

    fn walk(walker: &mut Walker, heading: Vec3, secs: f32) {
        walker.advance(Steering { heading, is_fast: false }, secs);
    }

    #[test]
    fn a_new_blast_flings_a_walker_away() {
        let flung_to = |x: f32, blast: [i32; 3], is_new: bool| {
            let mut walker = dropped_on(&Course { water_level: 0 });
            walker.feet.x = x;
            let mut record: RecentBlast = bytemuck::Zeroable::zeroed();
            (record.at, record.radius) = (blast.into(), 20);
            walker.blasts = Some(if is_new { vec![] } else { vec![record] });
            walker.feel_blasts(vec![record]);
            walk(&mut walker, Vec3::ZERO, 3.0);
            walker.feet.x
        };
        assert!(flung_to(20.0, [5, 10, 8], true) > 60.0);
        assert_eq!(flung_to(20.0, [5, 10, 8], false), 20.0);
    }

    #[test]
    fn a_walker_lands_climbs_a_step_jumps_a_wall_and_stops_at_a_cliff() {
        let mut walker = dropped_on(&Course { water_level: 0 });
        assert_eq!((walker.feet.y, walker.is_moving()), (10.0, false));
        walk(&mut walker, Vec3::X, 3.0);
        assert_eq!((walker.feet.x.round(), walker.feet.y), (97.0, 14.0));
        walk(&mut walker, Vec3::X + Vec3::Y, 3.0);
        walk(&mut walker, Vec3::X, 1.0);
        assert_eq!((walker.feet.x.round(), walker.feet.y), (147.0, 25.0));
    }

    #[test]
    fn wading_is_slower_and_deep_water_can_be_swum_up() {
        let [dry, wet] = [0, 18].map(|water_level| {
            let mut walker = dropped_on(&Course { water_level });
            walk(&mut walker, Vec3::X, 0.8);
            walker.feet.x - 5.0
        });
        assert!(wet < 0.6 * dry && wet > 0.3 * dry, "{wet} against {dry}");
        let mut swimmer = dropped_on(&Course { water_level: 70 });
        walk(&mut swimmer, Vec3::Y, 4.0);
        assert!(swimmer.eye().y > 70.0 && swimmer.feet.y < 70.0);
    }
}
