//! The beests of a world, and their dealings with the grid.
//!
//! Every [`EXCHANGE_TICKS`] the footprints made since the last exchange are pressed into the grid,
//! the cells around each beest are asked for, and the beests start to feel those that were asked
//! for last time. The delay is fixed in ticks, so a run is the same however fast the GPU is.

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{DVec3, UVec3};

use crate::beest::{Beest, Footprint, GroundBox, Surroundings, advance, kick};
use crate::{TICKS_PER_SEC, Wind};

/// Ticks from one exchange with the grid to the next.
pub const EXCHANGE_TICKS: u64 = 8;
/// The most beests in a world.
pub const MAX_BEESTS: usize = 64;

const TICK_SECS: f64 = 1.0 / TICKS_PER_SEC as f64;
/// A sample is on its way for one exchange, and in use until the next.
const SAMPLE_SECS: f64 = 2.0 * EXCHANGE_TICKS as f64 * TICK_SECS;

/// A world's beests, with the ground that they feel and the footprints that are yet to be pressed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Herd {
    pub(super) beests: Vec<Beest>,
    /// For each beest, unless it has been put somewhere since the last tick.
    pub(super) footholds: Vec<Option<Foothold>>,
    pub(super) prints: Vec<Footprint>,
    /// The wind of the last tick.
    pub(super) wind: DVec3,
}

/// The ground around one beest.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Foothold {
    pub now: Arc<GroundBox>,
    /// What it feels from the next exchange on. Only a running sandbox, which is still reading it
    /// back, has none.
    pub next: Option<Arc<GroundBox>>,
}

/// What a herd asks of the grid at an exchange.
pub(crate) struct Exchange {
    /// To be pressed first.
    pub prints: Vec<Footprint>,
    /// The index of a beest, and the box to sample for it and [`Herd::deliver`].
    pub boxes: Vec<(usize, [UVec3; 2])>,
}

impl Foothold {
    fn is_changing(&self) -> bool {
        self.next.as_ref() != Some(&self.now)
    }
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

    /// Hands a beest the sample that the last exchange asked for, unless it has been put somewhere since.
    pub(crate) fn deliver(&mut self, index: usize, ground: Arc<GroundBox>) {
        if let Some(Some(foothold)) = self.footholds.get_mut(index) {
            foothold.next.get_or_insert(ground);
        }
    }

    /// Whether nothing will move a beest, as long as the grid stays as it was last sampled.
    pub(crate) fn is_at_rest(&self, wind: &Wind) -> bool {
        let feels_no_change = wind.is_steady()
            && wind.velocity == self.wind
            && !self.footholds.iter().flatten().any(Foothold::is_changing);
        self.is_empty()
            || self.prints.is_empty()
                && self.beests.iter().all(Beest::is_at_rest)
                && feels_no_change
    }

    /// Moves each beest on to its next sample, and gives up the footprints.
    pub(crate) fn exchange(&mut self, world_size: UVec3) -> Exchange {
        let mut boxes = Vec::new();
        for (index, (beest, foothold)) in
            self.beests.iter_mut().zip(&mut self.footholds).enumerate()
        {
            let Some(foothold) = foothold else { continue };
            let was_still = beest.is_still();
            if foothold.is_changing() {
                beest.wake();
            }
            if let Some(next) = foothold.next.take() {
                for blast in &next.blasts {
                    let kick = kick(blast, beest.position(), beest.reach() / 2.0);
                    if kick != DVec3::ZERO {
                        beest.push(kick);
                    }
                }
                foothold.now = next;
            }
            // A still beest keeps its box, so that two samples differ only if the ground does.
            let cells = if was_still && foothold.now.fits(world_size) {
                foothold.now.cells()
            } else {
                beest.cells_within_reach(SAMPLE_SECS, world_size)
            };
            boxes.push((index, cells));
        }
        Exchange { prints: std::mem::take(&mut self.prints), boxes }
    }

    /// Has `sample` read the ground at once under any beest that has just been put somewhere.
    pub(crate) fn find_footholds<E>(
        &mut self,
        world_size: UVec3,
        sample: impl Fn([UVec3; 2]) -> Result<Arc<GroundBox>, E>,
    ) -> Result<(), E> {
        self.footholds.resize(self.beests.len(), None);
        for (beest, foothold) in self.beests.iter_mut().zip(&mut self.footholds) {
            if !foothold.as_ref().is_some_and(|foothold| foothold.now.fits(world_size)) {
                let now = sample(beest.cells_within_reach(SAMPLE_SECS, world_size))?;
                *foothold = Some(Foothold { next: Some(now.clone()), now });
                beest.wake();
            }
        }
        Ok(())
    }

    /// Advances the beests by one tick, once they all have footholds.
    pub(crate) fn tick(&mut self, wind: DVec3) {
        if std::mem::replace(&mut self.wind, wind) != wind {
            self.beests.iter_mut().for_each(Beest::wake);
        }
        if !self.beests.iter().all(Beest::is_at_rest) {
            let grounds: Vec<&GroundBox> =
                self.footholds.iter().flatten().map(|foothold| &*foothold.now).collect();
            let around = Surroundings::earth(wind);
            self.prints.extend(advance(&mut self.beests, &grounds, &around, TICK_SECS));
        }
    }
}
