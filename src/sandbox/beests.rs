//! A sandbox's beests: handling them, and their part in a tick.

use anyhow::{Context, Result};

use super::Sandbox;
use super::ground::{GridLink, LiveGround, Sample};
use crate::beest::{Beest, BeestSpec, Linkage};
use crate::world::herd::{EXCHANGE_TICKS, Exchange, Herd};
use crate::{TICKS_PER_SEC, WorldState};

impl Sandbox {
    /// The beests. [`Herd::hit`] finds the one that a ray points at.
    pub fn beests(&self) -> &[Beest] {
        self.state.herd.beests()
    }

    /// The same as they are drawn, this share of a tick ago.
    pub(crate) fn lagging_beests(&self, lag: f32) -> impl Iterator<Item = Beest> {
        let secs = f64::from(lag) / f64::from(TICKS_PER_SEC);
        self.beests().iter().map(move |beest| beest.earlier(secs))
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
        let (size, tick) = (self.size(), self.tick());
        if self.is_exchange_due() {
            self.receive_samples()?;
            let (herd, link) = self.linked_herd()?;
            let Exchange { prints, boxes } = herd.exchange(size);
            let samples = link.exchange(tick, &prints, boxes.iter().map(|&(_, cells)| cells))?;
            self.samples = boxes.iter().map(|&(index, _)| index).zip(samples).collect();
        }
        let (herd, link) = self.linked_herd()?;
        Ok(herd.find_footholds(size, |cells| link.sample(cells))?)
    }

    /// Whether the next exchange would have to wait for the GPU.
    pub(super) fn is_awaiting_samples(&self) -> bool {
        self.samples.iter().any(|(_, sample)| !sample.has_arrived())
    }

    /// Waits for the samples that are on their way, and hands them to the beests.
    pub(super) fn receive_samples(&mut self) -> Result<()> {
        deliver(&self.samples, &mut self.state.herd)?;
        self.samples.clear();
        Ok(())
    }

    /// A copy of the state with those samples in it, which no longer depends on this sandbox.
    pub(super) fn whole_state(&self) -> Result<WorldState> {
        let mut state = self.state.clone();
        deliver(&self.samples, &mut state.herd)?;
        Ok(state)
    }

    /// A world without beests never compiles their passes.
    fn linked_herd(&mut self) -> Result<(&mut Herd, &GridLink)> {
        let link = match self.grid_link.take() {
            Some(link) => link,
            None => GridLink::new(self.simulation.passes())?,
        };
        Ok((&mut self.state.herd, self.grid_link.insert(link)))
    }
}

fn deliver(samples: &[(usize, Sample)], herd: &mut Herd) -> Result<()> {
    for (index, sample) in samples {
        herd.deliver(*index, sample.wait()?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use glam::UVec3;

    use super::*;
    use crate::world::materials;
    use crate::{Gpu, World};

    #[test]
    fn a_late_sample_postpones_the_tick_and_not_the_caller() {
        let (gpu, size) = (Gpu::new().unwrap(), UVec3::splat(96));
        let mut world = World::empty(size, materials::built_in().unwrap()).unwrap();
        world.add_beest(&BeestSpec::at(48.0, 48.0), Linkage::load("jansen", "").unwrap()).unwrap();
        let mut sandbox = Sandbox::new(&gpu, world).unwrap();
        sandbox.step(3).unwrap();

        // A sample whose commands are held back is as late as can be.
        let link = GridLink::new(sandbox.simulation.passes()).unwrap();
        let mut held_back = gpu.commands("held back");
        let late = Sample::new(link.request(&mut held_back, [UVec3::ZERO, size]));
        sandbox.samples = vec![(0, late)];
        assert_eq!(sandbox.try_step(100).unwrap(), EXCHANGE_TICKS - 3);
        assert_eq!(sandbox.try_step(100).unwrap(), 0);

        held_back.submit().unwrap().wait().unwrap();
        assert_eq!(sandbox.try_step(EXCHANGE_TICKS).unwrap(), EXCHANGE_TICKS);
    }
}
