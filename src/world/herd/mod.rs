//! The beests of a world, and their dealings with the grid.
//!
//! Every [`EXCHANGE_TICKS`] the footprints made since the last exchange are pressed into the grid,
//! the cells around each beest are asked for, and the beests start to feel those that were asked
//! for last time. The delay is fixed in ticks, so a run is the same however fast the GPU is.

mod grounds;
mod link;
mod sample;

use anyhow::{Result, ensure};
use glam::DVec3;
use serde::{Deserialize, Serialize};

pub use grounds::{CellGround, LiveGround};
pub(crate) use link::GridLink;

use crate::beest::{Beest, Footprint, GroundBox, Surroundings, advance};
use crate::{TICKS_PER_SEC, Wind};
use sample::Sample;

/// Ticks from one exchange with the grid to the next.
pub const EXCHANGE_TICKS: u64 = 8;
/// The most beests in a world.
pub const MAX_BEESTS: usize = 64;

const TICK_SECS: f64 = 1.0 / TICKS_PER_SEC as f64;
/// A sample is on its way for one exchange, and in use until the next.
const SAMPLE_SECS: f64 = 2.0 * EXCHANGE_TICKS as f64 * TICK_SECS;

/// A world's beests, with the samples and footprints that are on their way.
///
/// A clone never waits for the GPU. Serializing or comparing one does, for a sample still to come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Herd {
    beests: Vec<Beest>,
    /// For each beest, unless it has been put somewhere since the last tick.
    footholds: Vec<Option<Foothold>>,
    prints: Vec<Footprint>,
    /// The wind of the last tick.
    wind: DVec3,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Foothold {
    now: Sample,
    next: Sample,
}

impl Herd {
    /// The beests, in the order in which they were added.
    pub fn beests(&self) -> &[Beest] {
        &self.beests
    }

    /// Whether there are no beests, and no footprints still to be pressed.
    pub fn is_empty(&self) -> bool {
        self.beests.is_empty() && self.prints.is_empty()
    }

    /// Adds a beest, and gives its index.
    pub fn add(&mut self, beest: Beest) -> Result<usize> {
        ensure!(self.beests.len() < MAX_BEESTS, "a world holds at most {MAX_BEESTS} beests");
        self.beests.push(beest);
        Ok(self.beests.len() - 1)
    }

    /// Takes a beest out. Those after it move down one index.
    pub fn remove(&mut self, index: usize) -> Option<Beest> {
        self.footholds.truncate(index);
        // One may have been leaning on it.
        self.beests.iter_mut().for_each(Beest::wake);
        (index < self.beests.len()).then(|| self.beests.remove(index))
    }

    /// A beest, to change. It samples the ground afresh on the next tick.
    pub fn get_mut(&mut self, index: usize) -> Option<&mut Beest> {
        self.footholds.get_mut(index).map(Option::take);
        self.beests.get_mut(index)
    }

    /// The index of the first beest that a ray meets, and how far along the ray that is.
    pub fn hit(&self, origin: DVec3, direction: DVec3) -> Option<(usize, f64)> {
        let hits = self.beests.iter().enumerate();
        let hits = hits.filter_map(|(index, beest)| Some((index, beest.hit(origin, direction)?)));
        hits.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether the next exchange would have to wait for the GPU.
    pub(crate) fn is_awaiting_samples(&self) -> bool {
        self.footholds.iter().flatten().any(|foothold| !foothold.next.has_arrived())
    }

    /// Whether nothing will move a beest, as long as the grid stays as it was last sampled.
    pub(crate) fn is_at_rest(&self, wind: &Wind) -> bool {
        let is_unchanged = |foothold: &Foothold| foothold.now == foothold.next;
        let feels_no_change = wind.is_steady()
            && wind.velocity == self.wind
            && self.footholds.iter().flatten().all(is_unchanged);
        self.is_empty()
            || self.prints.is_empty()
                && self.beests.iter().all(Beest::is_at_rest)
                && feels_no_change
    }

    /// Presses the footprints, moves each beest on to its next sample, and asks for another.
    pub(crate) fn exchange(&mut self, link: &GridLink) -> Result<()> {
        let mut boxes = Vec::new();
        for (beest, foothold) in self.beests.iter().zip(&self.footholds) {
            let Some(foothold) = foothold else { continue };
            // A still beest keeps its box, so that two samples differ only if the ground does.
            let last = foothold.next.patch()?;
            let keeps_box = beest.is_still() && last.fits(link.world_size());
            boxes.push(if keeps_box {
                last.cells()
            } else {
                beest.cells_within_reach(SAMPLE_SECS, link.world_size())
            });
        }
        let mut samples = link.exchange(&std::mem::take(&mut self.prints), &boxes)?.into_iter();
        for (beest, foothold) in self.beests.iter_mut().zip(&mut self.footholds) {
            let Some(Foothold { now, next }) = foothold else { continue };
            if now != next {
                beest.wake();
            }
            *now = std::mem::replace(next, samples.next().unwrap_or_else(|| now.clone()));
        }
        Ok(())
    }

    /// Samples the ground at once under any beest that has just been put somewhere.
    pub(crate) fn find_footholds(&mut self, link: &GridLink) -> Result<()> {
        self.footholds.resize(self.beests.len(), None);
        for (beest, foothold) in self.beests.iter_mut().zip(&mut self.footholds) {
            let fits = |foothold: &Foothold| {
                foothold.now.patch().is_ok_and(|patch| patch.fits(link.world_size()))
            };
            if !foothold.as_ref().is_some_and(fits) {
                let now = link.sample(beest.cells_within_reach(SAMPLE_SECS, link.world_size()))?;
                *foothold = Some(Foothold { next: now.clone(), now });
                beest.wake();
            }
        }
        Ok(())
    }

    /// Advances the beests by one tick, once they all have footholds.
    pub(crate) fn tick(&mut self, wind: DVec3) -> Result<()> {
        if std::mem::replace(&mut self.wind, wind) != wind {
            self.beests.iter_mut().for_each(Beest::wake);
        }
        if !self.beests.iter().all(Beest::is_at_rest) {
            let grounds = self.footholds.iter().flatten().map(|foothold| foothold.now.patch());
            let grounds: Vec<&GroundBox> = grounds.collect::<Result<_, _>>()?;
            self.prints.extend(advance(
                &mut self.beests,
                &grounds,
                &Surroundings::earth(wind),
                TICK_SECS,
            ));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use glam::UVec3;

    use super::*;
    use crate::beest::{BeestSpec, Linkage};
    use crate::world::materials;
    use crate::{Gpu, Sandbox, World};

    #[test]
    fn a_late_sample_postpones_the_tick_and_not_the_caller() {
        let (gpu, size) = (Gpu::new().unwrap(), UVec3::splat(96));
        let mut world = World::empty(size, materials::built_in().unwrap()).unwrap();
        world.add_beest(&BeestSpec::at(48.0, 48.0), Linkage::load("jansen", "").unwrap()).unwrap();
        let mut sandbox = Sandbox::new(&gpu, world).unwrap();
        sandbox.step(3).unwrap();

        // A sample whose commands are held back is as late as can be.
        let link = GridLink::new(&gpu, sandbox.grid(), sandbox.materials()).unwrap();
        let mut held_back = gpu.commands("held back");
        let late = link.request(&mut held_back, [UVec3::ZERO, size]);
        sandbox.state_mut().herd.footholds[0].as_mut().unwrap().next = late;
        assert_eq!(sandbox.try_step(100).unwrap(), EXCHANGE_TICKS - 3);
        assert_eq!(sandbox.try_step(100).unwrap(), 0);

        held_back.submit().unwrap().wait().unwrap();
        assert_eq!(sandbox.try_step(EXCHANGE_TICKS).unwrap(), EXCHANGE_TICKS);
    }
}
