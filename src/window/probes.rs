//! The small questions that a frame asks the GPU: what is under the pointer, how many cells there
//! are of each material, what a walker stands on, and what will fall. Only a click ever waits for an answer.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use zandbak_compute::census::{Census, Counts};
use zandbak_compute::ground::{Sampler, StreamGauge};
use zandbak_compute::pick::{Hit, Picker, Ray, Sighting, Sightings};
use zandbak_compute::solids::{Forecast, Forecaster};
use zandbak_compute::{Activity, Buffer, GpuError, Reading, Shape};
use zandbak_render::Slice;

use super::camera::Walker;
use super::session::Session;
use crate::Sandbox;

const COUNT_EVERY: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Probes {
    /// The ray through the pointer, and what it met.
    pub hovered: Option<(Ray, Sighting)>,
    /// The temperature of what stopped that ray, in °C.
    pub temperature: Option<f32>,
    /// Cells by public id.
    pub counts: BTreeMap<u8, u64>,
    pub awake_chunks: u32,
    /// While time is paused, a box round each solid that will fall once it runs.
    pub falling: Vec<Shape>,

    /// The cells that the passes were last built for.
    cells: Option<Buffer>,
    /// There are none if that failed.
    passes: Option<Passes>,
    /// What the last pick was asked about.
    picked: Option<(Ray, Option<Slice>, u64)>,
    pick: Option<(Ray, Sightings)>,
    /// What it found, until its temperature has been asked for.
    unread: Option<Hit>,
    reading: Option<Reading>,
    /// The revision that was last counted, and when.
    counted: Option<(u64, Instant)>,
    next_count: Option<Instant>,
    count: Option<(Counts, Activity)>,
    /// There is none until the world has a solid that can fall.
    forecaster: Option<Forecaster>,
    /// The revision that the last forecast was of.
    foreseen: Option<u64>,
    forecast: Option<Forecast>,
}

struct Passes {
    picker: Picker,
    census: Census,
    sampler: Sampler,
    gauge: StreamGauge,
}

impl Probes {
    /// Asks whatever may have a new answer, unless the last is still on its way.
    pub fn ask(
        &mut self,
        session: &Session,
        pointer: Option<Ray>,
        slice: Option<Slice>,
        walker: Option<&mut Walker>,
    ) -> Result<()> {
        let (sandbox, revision) = (session.sandbox(), session.revision());
        self.follow(sandbox)?;
        let Some(passes) = &self.passes else { return Ok(()) };
        match pointer {
            None => (self.hovered, self.picked, self.pick) = (None, None, None),
            Some(ray) if self.pick.is_none() && self.picked != Some((ray, slice, revision)) => {
                self.picked = Some((ray, slice, revision));
                self.pick = Some((ray, passes.cast(sandbox, &[ray], slice)?));
            }
            Some(_) => {}
        }
        if let Some(hit) = self.unread.take_if(|_| self.reading.is_none()) {
            self.reading = Some(sandbox.temperature(hit.cell.as_uvec3(), hit.code)?);
        }
        let now = Instant::now();
        self.next_count = match self.counted {
            Some((counted, _)) if counted == revision => None,
            Some((_, at)) => Some(at + COUNT_EVERY),
            None => Some(now),
        };
        if self.count.is_none() && self.next_count.take_if(|at| now >= *at).is_some() {
            self.counted = Some((revision, now));
            let mut commands = sandbox.gpu().commands("census");
            let counts = passes.census.count(&mut commands);
            commands.submit()?;
            self.count = Some((counts, sandbox.activity()?));
        }
        walker.map_or(Ok(()), |walker| {
            walker.feel_around(&passes.sampler, &passes.gauge, sandbox, revision)
        })
    }

    /// Asks what will fall, if that is wanted and the world has changed.
    pub fn foresee(&mut self, session: &Session, is_wanted: bool) -> Result<()> {
        if !is_wanted {
            (self.falling, self.foreseen, self.forecast) = Default::default();
        }
        if !is_wanted || self.forecast.is_some() || self.foreseen == Some(session.revision()) {
            return Ok(());
        }
        self.foreseen = Some(session.revision());
        if self.forecaster.as_ref().is_none_or(|it| it.is_outgrown(session.sandbox().passes())) {
            self.forecaster = session.sandbox().forecaster()?;
        }
        let Some(forecaster) = &self.forecaster else { return Ok(()) };
        let mut commands = session.gpu().commands("forecast");
        self.forecast = Some(forecaster.ask(&mut commands));
        commands.submit()?;
        Ok(())
    }

    /// Takes in the answers that have arrived, and says whether any is news.
    pub fn collect(&mut self) -> Result<bool> {
        let mut has_news = false;
        if let Some((ray, sightings)) = self.pick.take_if(|(_, sightings)| sightings.is_ready()) {
            self.hovered = sightings.take()?.pop().map(|sighting| (ray, sighting));
            self.unread = self.hovered.and_then(|(_, sighting)| sighting.hit);
            has_news = true;
        }
        if let Some(reading) = self.reading.take_if(|reading| reading.is_ready()) {
            self.temperature = Some(reading.take()?);
            has_news = true;
        }
        if let Some((counts, activity)) =
            self.count.take_if(|it| it.0.is_ready() && it.1.is_ready())
        {
            (self.counts, self.awake_chunks) = (counts.take()?, activity.take()?.chunks);
            has_news = true;
        }
        if let Some(forecast) = self.forecast.take_if(|forecast| forecast.is_ready()) {
            self.falling = forecast.take()?;
            has_news = true;
        }
        Ok(has_news)
    }

    pub fn is_waiting(&self) -> bool {
        self.pick.is_some()
            || self.reading.is_some()
            || self.count.is_some()
            || self.forecast.is_some()
    }

    /// When the counts are next due, if they are out of date.
    pub fn next_count(&self) -> Option<Instant> {
        self.next_count.filter(|_| self.count.is_none())
    }

    /// Casts rays and waits for what they meet.
    pub fn cast_now(
        &mut self,
        sandbox: &Sandbox,
        rays: &[Ray],
        slice: Option<Slice>,
    ) -> Result<Vec<Sighting>> {
        self.follow(sandbox)?;
        let passes = self.passes.as_ref().context("the GPU cannot tell what is pointed at")?;
        Ok(passes.cast(sandbox, rays, slice)?.take()?)
    }

    /// Compiles the passes again. On an error the old ones keep running.
    pub fn rebuild(&mut self, sandbox: &Sandbox) -> Result<()> {
        let passes = Some(sandbox.gpu().attempt(|| Passes::new(sandbox))?);
        *self = Self { cells: Some(sandbox.grid().cells.clone()), passes, ..Self::default() };
        Ok(())
    }

    /// Opening a world, or undoing that, makes another grid. Each is tried once.
    fn follow(&mut self, sandbox: &Sandbox) -> Result<()> {
        let cells = &sandbox.grid().cells;
        if self.cells.as_deref() != Some(cells) {
            *self = Self { cells: Some(cells.clone()), ..Self::default() };
            self.rebuild(sandbox)?;
        }
        Ok(())
    }
}

impl Passes {
    fn new(sandbox: &Sandbox) -> Result<Self, GpuError> {
        let (gpu, grid, materials) = (sandbox.gpu(), sandbox.grid(), sandbox.materials());
        Ok(Self {
            picker: Picker::new(gpu, grid, materials)?,
            census: Census::new(gpu, grid, materials)?,
            sampler: Sampler::new(gpu, grid, materials)?,
            gauge: StreamGauge::new(sandbox.passes())?,
        })
    }

    fn cast(&self, sandbox: &Sandbox, rays: &[Ray], slice: Option<Slice>) -> Result<Sightings> {
        let mut commands = sandbox.gpu().commands("pick");
        let shown = Slice::shown(slice, sandbox.size());
        let sightings = self.picker.cast(&mut commands, rays, shown.into());
        commands.submit()?;
        Ok(sightings)
    }
}
