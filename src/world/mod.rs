//! A world on the host: everything that a save holds.

pub(crate) mod building;
mod digest;
pub mod dunes;
pub mod ground;
pub mod herd;
pub mod materials;
pub(crate) mod noise;
pub(crate) mod record;
mod source;
mod wind;

use anyhow::{Result, anyhow};
use glam::{UVec3, Vec3};
use serde::{Deserialize, Serialize};
use zandbak_compute::materials::TEMPERATURES;
use zandbak_compute::{Cells, Edit, Fields, Materials, Temperatures};

pub use source::{Flow, Source};
pub use wind::Wind;
pub use zandbak_compute::units::TICKS_PER_SEC;

use crate::beest::{Beest, BeestSpec, Linkage};
use ground::CellGround;
use herd::Herd;

/// A world that is not running. Scenes and files make one, and a [`crate::Sandbox`] runs it.
#[derive(Clone, Debug)]
pub struct World {
    /// Codes of `materials`.
    pub cells: Cells,
    /// What the codes mean.
    pub materials: Materials,
    /// What the simulation keeps beside the cells, such as the speeds of liquids.
    pub fields: Fields,
    /// Everything else.
    pub state: WorldState,
}

/// The part of a world that is not its cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorldState {
    /// Ticks since the world began.
    pub tick: u64,
    /// The same world, seed and ticks give the same cells on every GPU.
    pub seed: u64,
    /// Sources and drains, which act in this order as each tick begins.
    pub sources: Vec<Source>,
    /// The beests.
    pub herd: Herd,
    /// It drives beests and leans smoke.
    pub wind: Wind,
    /// The time of day.
    pub sky: Sky,
    /// Where it is seen from. With none, a view of the whole world.
    pub camera: Option<Viewpoint>,
}

/// A scene's `[sky]` table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sky {
    /// The hour at tick 0, from 0 to 24.
    pub hour: f64,
    /// Seconds in a day. 0 holds the sun still.
    pub day_secs: f64,
    /// The air's temperature in °C, or its mean over the year.
    pub temperature: f64,
    /// How far above that it is in summer, and below it in winter.
    pub swing: f64,
    /// Seconds in a year, which begins in spring.
    pub year_secs: f64,
}

/// A scene's `[camera]` table, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Viewpoint {
    /// Where the camera is.
    pub eye: Vec3,
    /// What it looks at.
    pub target: Vec3,
}

impl Default for Sky {
    fn default() -> Self {
        Self { hour: 16.0, day_secs: 0.0, temperature: 0.0, swing: 0.0, year_secs: 600.0 }
    }
}

impl Sky {
    /// The air's temperature at `tick`, in whole °C.
    pub fn air_at(&self, tick: u64) -> i32 {
        let years = tick as f64 / f64::from(TICKS_PER_SEC) / self.year_secs;
        let air = self.temperature + self.swing * libm::sin(std::f64::consts::TAU * years.fract());
        air.clamp(*TEMPERATURES.start(), *TEMPERATURES.end()).round() as i32
    }

    /// Whether the air is ever other than 0 °C, at which it neither melts nor freezes water.
    pub(crate) fn has_weather(&self) -> bool {
        self.temperature != 0.0 || self.swing != 0.0
    }

    /// The hour at `tick`, from 0 up to 24.
    pub fn hour_at(&self, tick: u64) -> f64 {
        let days = if self.day_secs > 0.0 {
            tick as f64 / f64::from(TICKS_PER_SEC) / self.day_secs
        } else {
            0.0
        };
        (self.hour + 24.0 * days).rem_euclid(24.0)
    }
}

impl World {
    /// A world of nothing but air. A size that no adapter can hold is refused.
    pub fn empty(size: UVec3, materials: Materials) -> Result<Self> {
        Ok(Self::of(Cells::for_world(size, materials.empty())?, materials))
    }

    /// A world of these cells and nothing more, at its first tick.
    pub fn of(cells: Cells, materials: Materials) -> Self {
        Self { cells, materials, fields: Fields::default(), state: WorldState::default() }
    }

    /// Applies an edit before the world runs. `salt` picks the cells of a partial density.
    pub fn paint(&mut self, edit: &Edit, salt: u32) {
        self.cells.paint(edit, &self.materials, salt);
    }

    /// The temperature of each cell.
    pub fn temperatures(&self) -> Temperatures<'_> {
        let air = self.state.sky.air_at(self.state.tick);
        Temperatures::new(&self.fields, &self.cells, &self.materials, air)
    }

    /// Stands a new beest on the ground as it is now, and gives its index.
    pub fn add_beest(&mut self, spec: &BeestSpec, linkage: Linkage) -> Result<usize> {
        let ground = CellGround::new(&self.cells, &self.materials);
        self.state.herd.add(Beest::new(spec, linkage, &ground)?)
    }

    /// Changes the table, and gives every cell its code in the new one. A cell whose state is gone
    /// becomes its material as it is poured.
    /// Fields go by the old table, so whatever was moving starts again from rest.
    pub fn set_materials(&mut self, materials: Materials) -> Result<()> {
        let lacking = |id: u8| {
            let name = self.materials.get(id).map_or("", |material| &material.name);
            anyhow!("the world holds `{name}`, and the new materials lack it or take its id, {id}")
        };
        let mut sources = self.state.sources.clone();
        for source in &mut sources {
            if let Flow::Emit(id) | Flow::Drain(Some(id)) = &mut source.flow {
                *id = materials.id_for(*id, &self.materials).ok_or_else(|| lacking(*id))?;
            }
        }
        materials.recode(&mut self.cells, &self.materials).map_err(lacking)?;
        self.state.sources = sources;
        if materials != self.materials {
            self.fields = Fields::default();
        }
        self.materials = materials;
        Ok(())
    }
}
