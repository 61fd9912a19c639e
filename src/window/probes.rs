//! The small questions that a frame asks the GPU: what is under the pointer, how many cells there
//! are of each material, and what a walker stands on. Only a click ever waits for an answer.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use zandbak_compute::census::{Census, Counts};
use zandbak_compute::ground::Sampler;
use zandbak_compute::pick::{Picker, Ray, Sighting, Sightings};
use zandbak_compute::{Activity, Buffer};
use zandbak_render::Slice;

use super::camera::Walker;
use super::session::Session;
use crate::Sandbox;

const COUNT_EVERY: Duration = Duration::from_millis(400);

pub struct Probes {
    /// The ray through the pointer, and what it met.
    pub hovered: Option<(Ray, Sighting)>,
    /// Cells by public id.
    pub counts: BTreeMap<u8, u64>,
    pub awake_chunks: u32,

    /// The cells that the passes are bound to.
    cells: Buffer,
    picker: Picker,
    census: Census,
    sampler: Sampler,
    /// What the last pick was asked about.
    picked: Option<(Ray, Option<Slice>, u64)>,
    pick: Option<(Ray, Sightings)>,
    counted_revision: Option<u64>,
    is_count_stale: bool,
    count_at: Instant,
    count: Option<(Counts, Activity)>,
}

impl Probes {
    pub fn new(sandbox: &Sandbox) -> Result<Self> {
        let (gpu, grid, materials) = (sandbox.gpu(), sandbox.grid(), sandbox.materials());
        Ok(Self {
            hovered: None,
            counts: BTreeMap::new(),
            awake_chunks: 0,

            cells: grid.cells.clone(),
            picker: Picker::new(gpu, grid, materials)?,
            census: Census::new(gpu, grid, materials)?,
            sampler: Sampler::new(gpu, grid, materials)?,
            picked: None,
            pick: None,
            counted_revision: None,
            is_count_stale: true,
            count_at: Instant::now(),
            count: None,
        })
    }

    /// Asks whatever may have a new answer.
    pub fn ask(
        &mut self,
        session: &Session,
        pointer: Option<Ray>,
        slice: Option<Slice>,
        walker: Option<&mut Walker>,
    ) -> Result<()> {
        let (sandbox, revision) = (session.sandbox(), session.revision());
        self.follow(sandbox)?;
        let wanted = pointer.map(|ray| (ray, slice, revision));
        if std::mem::replace(&mut self.picked, wanted) != wanted {
            self.hovered = None;
            self.pick = pointer
                .map(|ray| self.cast(sandbox, &[ray], slice).map(|cast| (ray, cast)))
                .transpose()?;
        }
        self.is_count_stale = self.counted_revision != Some(revision);
        if self.next_count().is_some_and(|at| Instant::now() >= at) {
            let mut commands = sandbox.gpu().commands("census");
            let counts = self.census.count(&mut commands);
            commands.submit()?;
            self.count = Some((counts, sandbox.activity()?));
            (self.counted_revision, self.is_count_stale) = (Some(revision), false);
            self.count_at = Instant::now() + COUNT_EVERY;
        }
        walker.map_or(Ok(()), |walker| walker.feel_around(&self.sampler, sandbox, revision))
    }

    /// Takes in the answers, once the GPU is idle, and says whether there were any.
    pub fn collect(&mut self) -> Result<bool> {
        let has_news = self.pick.is_some() || self.count.is_some();
        if let Some((ray, sightings)) = self.pick.take() {
            self.hovered = sightings.take()?.pop().map(|sighting| (ray, sighting));
        }
        if let Some((counts, activity)) = self.count.take() {
            (self.counts, self.awake_chunks) = (counts.take()?, activity.take()?.0);
        }
        Ok(has_news)
    }

    /// When the counts are next due, if they are out of date.
    pub fn next_count(&self) -> Option<Instant> {
        self.is_count_stale.then_some(self.count_at)
    }

    /// Casts rays and waits for what they meet.
    pub fn cast_now(
        &mut self,
        sandbox: &Sandbox,
        rays: &[Ray],
        slice: Option<Slice>,
    ) -> Result<Vec<Sighting>> {
        self.follow(sandbox)?;
        Ok(self.cast(sandbox, rays, slice)?.take()?)
    }

    fn cast(&self, sandbox: &Sandbox, rays: &[Ray], slice: Option<Slice>) -> Result<Sightings> {
        let mut commands = sandbox.gpu().commands("pick");
        let shown = Slice::shown(slice, sandbox.size());
        let sightings = self.picker.cast(&mut commands, rays, shown.into());
        commands.submit()?;
        Ok(sightings)
    }

    /// Compiles the passes again. On an error the old ones keep running.
    pub fn rebuild(&mut self, sandbox: &Sandbox) -> Result<()> {
        *self = Self::new(sandbox)?;
        Ok(())
    }

    /// Opening a world, or undoing that, makes another grid.
    fn follow(&mut self, sandbox: &Sandbox) -> Result<()> {
        if *self.cells != *sandbox.grid().cells {
            self.rebuild(sandbox)?;
        }
        Ok(())
    }
}
