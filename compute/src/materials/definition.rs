//! Materials and reactions as people write them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Structure;

/// Everything that [`super::Materials`] is compiled from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MaterialSet {
    /// The one with id 0 fills empty space.
    pub materials: Vec<Material>,
    /// Where several could happen to the same cells, the first has the first chance.
    pub reactions: Vec<Reaction>,
    /// Properties that rules may name even when no material has them.
    pub properties: Vec<String>,
    /// The library's materials that have stepped aside. In its rules, these names match nothing.
    pub withdrawn: Vec<String>,
}

/// A material.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Its public id, which grids hold.
    pub id: u8,
    /// Its name, in lower case.
    pub name: String,
    /// What it does, for the picker.
    pub description: String,
    /// Its heading in the picker, if that is not its phase.
    pub group: Option<String>,
    /// Whether it is the library's, and so steps aside for a user's of the same name or id.
    pub in_library: bool,
    /// Whether the picker leaves it out.
    pub hidden: bool,
    /// Whether rules that do not name it leave it as it is.
    pub indestructible: bool,
    /// What it is like when it is poured.
    pub base: Traits,
    /// Its other states, by name.
    pub states: BTreeMap<String, Traits>,
}

/// How a material behaves and looks in one of its states.
#[derive(Clone, Debug, PartialEq)]
pub struct Traits {
    /// How it moves.
    pub phase: Phase,
    /// In kg/m³. It decides what sinks in what.
    pub density: f64,
    /// A liquid's, in Pa·s.
    pub viscosity: f64,
    /// In m/s, for a powder or a liquid so light that it floats down and does not speed up.
    pub fall_speed: Option<f64>,
    /// A blast breaks a solid out to its radius over this, if the solid has rubble.
    pub hardness: f64,
    /// The slope of a powder's piles, in degrees: one of [`Traits::REPOSES`], or [`Traits::UPRIGHT`].
    pub repose: f64,
    /// The wind, in m/s, above which a powder drifts.
    pub wind_threshold: Option<f64>,
    /// Whether a solid can come loose.
    pub structure: Structure,
    /// The speed of a landing that breaks a rigid solid, in m/s.
    pub shatters: f64,
    /// Whether a gas wanders sideways and leans with the wind.
    pub drifts: bool,
    /// Words that rules can use for it, such as `burnable`.
    pub properties: Vec<String>,
    /// A counter from 0 to `levels - 1`, which takes the place of the shade.
    pub levels: Option<u8>,
    /// A cell's shade or level picks a colour along these.
    pub colors: Vec<Color>,
    /// From 0 for clear to 1 for opaque.
    pub opacity: f32,
    /// The light that it gives off: 0 for none, and about 1 for a flame.
    pub glow: f32,
    /// How its surface is drawn.
    pub finish: Finish,
    /// How it takes heat.
    pub thermal: super::Thermal,
}

impl Traits {
    /// The viscosity of a liquid that does not say, which is water's.
    pub const RUNNY: f64 = 0.001;

    /// The hardness of a solid that does not say.
    pub const FIRM: f64 = 1.5;
    /// The speed at which a solid that does not say shatters.
    pub const TOUGH: f64 = 10.0;

    /// The angles at which a powder that slides can rest.
    pub const REPOSES: RangeInclusive<f64> = 10.0..=80.0;
    /// The `repose` of a powder that never slides.
    pub const UPRIGHT: f64 = 90.0;

    /// Whether it is a powder that avalanches.
    pub fn slides(&self) -> bool {
        self.phase == Phase::Powder && self.repose < Self::UPRIGHT
    }

    /// Whether its neighbours show their faces to it.
    pub fn is_see_through(&self) -> bool {
        self.phase == Phase::Gas || self.opacity < 1.0
    }
}

/// How a material moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Rises or sinks among other gases, and gives way to everything else that moves.
    Gas,
    /// Falls and levels.
    Liquid,
    /// Falls and piles up.
    Powder,
    /// Keeps its shape: see [`Structure`].
    Solid,
}

impl Phase {
    /// Whether heavier things sink through it.
    pub fn is_fluid(self) -> bool {
        matches!(self, Self::Gas | Self::Liquid)
    }

    /// Whether it falls through a gas.
    pub fn falls(self) -> bool {
        matches!(self, Self::Liquid | Self::Powder)
    }
}

/// A shorthand for a powder's angle of repose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pile {
    /// As sand.
    Loose,
    /// As snow.
    Steep,
    /// Straight up: it never slides.
    Stack,
}

impl Pile {
    /// The angle, in degrees.
    pub fn repose(self) -> f64 {
        match self {
            Self::Loose => 34.0,
            Self::Steep => 50.0,
            Self::Stack => Traits::UPRIGHT,
        }
    }
}

/// How a surface is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finish {
    /// Matt cubes.
    #[default]
    Plain,
    /// Smooth slopes of glittering grains.
    Grains,
    /// Rough rock.
    Stone,
    /// Timber with a grain.
    Wood,
    /// Upright leaves.
    Blades,
    /// Smooth and reflecting.
    Glossy,
    /// Damp grains, with a sheen and no ripples.
    Wet,
    /// Crazed, as burnt wood is.
    Charred,
}

/// An sRGB colour, written `#rrggbb` or `#rgb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub [u8; 3]);

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits: Option<Vec<u8>> = text
            .trim()
            .trim_start_matches('#')
            .chars()
            .map(|digit| digit.to_digit(16).map(|value| value as u8))
            .collect();
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self([r * 17, g * 17, b * 17])),
            Some(&[r1, r0, g1, g0, b1, b0]) => Ok(Self([r1 * 16 + r0, g1 * 16 + g0, b1 * 16 + b0])),
            _ => Err(format!("\"{text}\" is not a colour: write one as \"#rrggbb\"")),
        }
    }
}

impl From<Color> for String {
    fn from(Color([r, g, b]): Color) -> Self {
        format!("#{r:02x}{g:02x}{b:02x}")
    }
}

/// A rule, such as `acid + wood -> air + smoke`, and when it fires.
#[derive(Clone, Debug, PartialEq)]
pub struct Reaction {
    /// One cell or two touching ones, and what each becomes.
    pub rule: String,
    /// From 0 to 1, each time that the cells share a block.
    pub chance: f64,
    /// In place of a chance: how long cells that fit wait on average.
    pub seconds: Option<f64>,
    /// In place of either: the seconds in which a cell counts down its levels, to change at the end.
    pub after: Option<f64>,
    /// What the first cell's must be.
    pub temperature: Option<Temperatures>,
    /// What must be around the cells.
    pub neighbours: Vec<Neighbours>,
    /// The radius in cells of a blast at the first cell.
    pub blast: Option<u32>,
    /// How the first cell is thrown, once it has changed.
    pub throw: Option<Throw>,
    /// Whether it is the library's: see [`MaterialSet::withdrawn`].
    pub in_library: bool,
}

/// A range of °C, with its ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Temperatures {
    /// The coldest.
    pub min: Option<f64>,
    /// The hottest.
    pub max: Option<f64>,
}

/// How many of the 26 cells around one must be of some kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Neighbours {
    /// The kind, written as a cell before `->` is.
    pub of: String,
    /// The fewest. With no `max` either, it is 1.
    pub min: Option<u8>,
    /// The most.
    pub max: Option<u8>,
    /// `$1` or `$2`: which of the rule's cells they are around. It is the first unless this says.
    pub around: Option<String>,
}

/// A velocity in m/s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Throw {
    /// Straight up.
    pub up: f64,
    /// So much more, in a direction that chance picks.
    pub spread: f64,
}
