//! What a scene says about a beest.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::text::check_range;

/// How a beest's tubes are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Finish {
    /// Yellow plastic conduit, like Theo Jansen's.
    #[default]
    Tube,
    /// Polished metal.
    Mirror,
    /// Thin lines.
    Wireframe,
}

/// A scene's `[[beest]]` table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BeestSpec {
    /// Where it stands: x and z, in cells.
    pub at: [f64; 2],
    /// A built-in linkage's name, or a file.
    #[serde(default = "defaults::linkage")]
    pub linkage: String,
    /// How many legs it has: an even number, as each pin of the crankshaft drives two.
    #[serde(default = "defaults::legs")]
    pub legs: u32,
    /// Its size. At 1, a unit of the linkage is 2 cm.
    #[serde(default = "defaults::scale")]
    pub scale: f64,
    /// The way it faces, in degrees counter-clockwise from +x as seen from above: 90 is -z.
    #[serde(default)]
    pub heading: f64,
    /// How many cells above the ground it starts.
    #[serde(default)]
    pub height: f64,
    /// How it is drawn.
    #[serde(default)]
    pub finish: Finish,
    /// A motor's speed in crank turns a second, forwards. At 0 it is a brake.
    #[serde(default)]
    pub motor: Option<f64>,
    /// The force that it takes to overcome the friction in its bearings, as a share of its weight.
    #[serde(default = "defaults::bearing_friction")]
    pub bearing_friction: f64,
}

mod defaults {
    pub fn linkage() -> String {
        "jansen".into()
    }

    pub fn legs() -> u32 {
        12
    }

    pub fn scale() -> f64 {
        1.0
    }

    pub fn bearing_friction() -> f64 {
        0.05
    }
}

impl BeestSpec {
    /// The default beest, standing at a place.
    pub fn at(x: f64, z: f64) -> Self {
        Self {
            at: [x, z],
            linkage: defaults::linkage(),
            legs: defaults::legs(),
            scale: defaults::scale(),
            heading: 0.0,
            height: 0.0,
            finish: Finish::default(),
            motor: None,
            bearing_friction: defaults::bearing_friction(),
        }
    }

    /// Refuses values that are out of range or not numbers.
    pub fn validate(&self) -> Result<()> {
        check_range("legs", self.legs.into(), 4.0..=48.0)?;
        ensure!(self.legs.is_multiple_of(2), "`legs` come in pairs, so not {}", self.legs);
        check_range("scale", self.scale, 0.001..=1000.0)?;
        check_range("heading", self.heading, -3600.0..=3600.0)?;
        check_range("height", self.height, 0.0..=10_000.0)?;
        check_range("motor", self.motor.unwrap_or(0.0), -3.0..=3.0)?;
        check_range("bearing_friction", self.bearing_friction, 0.0..=1.0)
    }
}
