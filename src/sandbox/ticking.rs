//! Advancing a sandbox, in submissions short enough that no driver takes the GPU for hung.

use anyhow::Result;
use glam::Vec3Swizzles;
use zandbak_compute::gpu::Submission;
use zandbak_compute::{Activity, Awake, Commands, Tick};

use super::Sandbox;

/// A submission steps at most about this many chunks, and this many ticks.
const CHUNKS_PER_BATCH: usize = 32_768;
const MOST_TICKS_PER_BATCH: usize = 32;
/// One batch runs while the next is recorded.
const MOST_BATCHES_IN_FLIGHT: usize = 2;

impl Sandbox {
    /// Advances by `ticks`. It may return while the GPU is still running the last few.
    pub fn step(&mut self, ticks: u64) -> Result<()> {
        let end = self.tick().saturating_add(ticks);
        while self.tick() < end {
            self.submit_batch(end - self.tick())?;
        }
        Ok(())
    }

    /// Advances by up to `ticks`, for as long as it [can](Self::can_step), and says how many it ran.
    pub fn try_step(&mut self, ticks: u64) -> Result<u64> {
        let (start, end) = (self.tick(), self.tick().saturating_add(ticks));
        while self.tick() < end && self.can_step()? {
            self.submit_batch(end - self.tick())?;
        }
        Ok(self.tick() - start)
    }

    /// Whether a tick can be submitted with no wait: for room in the queue, or for cells that are
    /// on their way back to the beests.
    pub fn can_step(&self) -> Result<bool> {
        self.gpu.poll()?;
        let queued = self.in_flight.iter().filter(|batch| !batch.is_done()).count();
        let lacks_ground = self.is_exchange_due() && self.is_awaiting_samples();
        Ok(queued < MOST_BATCHES_IN_FLIGHT && !lacks_ground)
    }

    /// Advances until nothing can move, or by `limit` ticks, and says whether it came to rest.
    /// The tick that it stops at does not depend on how the ticks are split between calls.
    pub fn step_until_rest(&mut self, limit: u64) -> Result<bool> {
        let (start, end) = (self.tick(), self.tick().saturating_add(limit));
        loop {
            let Awake { chunks: awake_chunks, quiet_ticks, .. } = self.activity()?.take()?;
            self.receive_samples()?;
            let tick = self.tick();
            let sources = &self.state.sources;
            let is_grid_at_rest = awake_chunks == 0
                && !self.is_air_changing()
                && !sources.iter().any(|source| source.is_yet_to_start(tick));
            let herd = &self.state.herd;
            // Beests cannot be taken back, so they are judged at exchanges, where every batch ends.
            if is_grid_at_rest && self.is_exchange_due() && herd.is_at_rest(&self.state.wind) {
                return Ok(true);
            }
            if is_grid_at_rest && herd.is_empty() {
                // Quiet ticks change nothing but the clock, so those past the rest can be taken back.
                let starts = sources
                    .iter()
                    .filter(|source| source.is_yet_to_start(start))
                    .map(|source| source.from + 1);
                self.state.tick =
                    starts.fold(tick.saturating_sub(quiet_ticks.into()).max(start), u64::max);
                return Ok(true);
            }
            if tick == end {
                return Ok(false);
            }
            self.submit_batch(end - tick)?;
        }
    }

    /// Whether the GPU has yet to finish the ticks that it was given. It does not wait.
    pub fn is_busy(&self) -> Result<bool> {
        self.gpu.poll()?;
        Ok(self.in_flight.back().is_some_and(|batch| !batch.is_done()))
    }

    /// Asks how awake the world is. The answer can be collected later, so that a frame need not wait.
    pub fn activity(&self) -> Result<Activity> {
        let mut commands = self.gpu.commands("count awake chunks");
        let activity = self.simulation.activity(&mut commands)?;
        commands.submit()?;
        Ok(activity)
    }

    fn submit_batch(&mut self, most_ticks: u64) -> Result<()> {
        self.admit_sources()?;
        self.admit_heat()?;
        self.ground_beests()?;
        let recording = self.gpu.profiler.span("record ticks");
        let batch = (CHUNKS_PER_BATCH / self.grid.chunk_count()).clamp(1, MOST_TICKS_PER_BATCH);
        let ticks = most_ticks.min(batch as u64).min(self.ticks_before_exchange());
        self.simulation.make_room(ticks)?;
        let mut commands = self.gpu.commands("ticks");
        for _ in 0..ticks {
            self.record_tick(&mut commands)?;
        }
        let batch = commands.submit()?;
        drop(recording);
        self.keep_in_flight(batch)
    }

    /// Waits for older work, so that only a little is ever queued.
    pub(crate) fn keep_in_flight(&mut self, batch: Submission) -> Result<()> {
        self.in_flight.push_back(batch);
        if self.in_flight.len() > MOST_BATCHES_IN_FLIGHT {
            self.in_flight.pop_front().map(|oldest| oldest.wait()).transpose()?;
        }
        Ok(())
    }

    pub(super) fn next_tick(&self) -> Tick {
        let (index, seed) = (self.tick(), self.state.seed);
        let wind = self.state.wind;
        let [velocity, mean] =
            [wind.velocity_at(index, seed), wind.velocity].map(|it| it.xz().as_vec2());
        let wind = zandbak_compute::Wind { velocity, mean, speedup: wind.speedup as f32 };
        Tick { index, seed, wind, air: self.air(), shortcuts: self.shortcuts }
    }

    fn record_tick(&mut self, commands: &mut Commands) -> Result<()> {
        let tick = self.next_tick();
        self.state.herd.tick(self.state.wind.velocity_at(tick.index, tick.seed));
        let sources: Vec<_> =
            self.state.sources.iter().filter_map(|source| source.edit_at(tick.index)).collect();
        self.simulation.tick(commands, &tick, &sources)?;
        self.state.tick += 1;
        Ok(())
    }
}
