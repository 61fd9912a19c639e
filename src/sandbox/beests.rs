//! A sandbox's beests: handling them, and their part in a tick.

use anyhow::{Context, Result};

use super::Sandbox;
use crate::beest::{Beest, BeestSpec, Linkage};
use crate::world::herd::{EXCHANGE_TICKS, GridLink, Herd, LiveGround};

impl Sandbox {
    /// The beests. [`Herd::hit`] finds the one that a ray points at.
    pub fn beests(&self) -> &[Beest] {
        self.state.herd.beests()
    }

    /// Stands a new beest on the ground, and gives its index.
    pub fn add_beest(&mut self, spec: &BeestSpec, linkage: Linkage) -> Result<usize> {
        let (herd, link) = self.linked_herd()?;
        herd.add(LiveGround::lend(link, |ground| Beest::new(spec, linkage, ground))??)
    }

    /// Takes a beest out of the world.
    pub fn remove_beest(&mut self, index: usize) -> Option<Beest> {
        self.state.herd.remove(index)
    }

    /// Pushes, lifts, rights or places a beest: `change_beest(0, |beest, ground| beest.right(ground))`.
    pub fn change_beest(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut Beest, &LiveGround),
    ) -> Result<()> {
        let (herd, link) = self.linked_herd()?;
        let beest = herd.get_mut(index).with_context(|| format!("there is no beest {index}"))?;
        Ok(LiveGround::lend(link, |ground| change(beest, ground))?)
    }

    /// How many ticks can run before the beests must next meet the grid.
    pub(super) fn ticks_before_exchange(&self) -> u64 {
        if self.state.herd.is_empty() {
            u64::MAX
        } else {
            EXCHANGE_TICKS - self.tick() % EXCHANGE_TICKS
        }
    }

    pub(super) fn is_exchange_due(&self) -> bool {
        self.ticks_before_exchange() == EXCHANGE_TICKS
    }

    /// Gives the beests the ground for the ticks up to the next exchange.
    pub(super) fn ground_beests(&mut self) -> Result<()> {
        if self.state.herd.is_empty() {
            return Ok(());
        }
        let _span = self.gpu.profiler.span("ground beests");
        let is_due = self.is_exchange_due();
        let (herd, link) = self.linked_herd()?;
        if is_due {
            herd.exchange(link)?;
        }
        herd.find_footholds(link)
    }

    /// A world without beests never compiles their passes.
    fn linked_herd(&mut self) -> Result<(&mut Herd, &GridLink)> {
        let link = match self.grid_link.take() {
            Some(link) => link,
            None => GridLink::new(&self.gpu, &self.grid, &self.materials)?,
        };
        Ok((&mut self.state.herd, self.grid_link.insert(link)))
    }
}
