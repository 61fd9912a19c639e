//! A save's line of JSON in each version of the format, and the way from each to the next.

use anyhow::Result;
use glam::UVec3;
use serde::{Deserialize, Serialize};

use super::cells::Legend;
use super::fields::Index;
use crate::world::record::{MaterialSetRecord, StateRecord};

/// The version that is written. Every earlier one can still be read.
pub const VERSION: u32 = 2;

/// Version 2.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Contents {
    pub size: UVec3,
    pub rules_version: u32,
    pub materials: MaterialSetRecord,
    pub legend: Legend,
    pub fields: Index,
    pub state: StateRecord,
}

/// Version 1, whose cells were always one byte. It shares the records that have only gained
/// optional keys since.
#[derive(Deserialize)]
struct Version1 {
    size: UVec3,
    rules_version: u32,
    materials: MaterialSetRecord,
    legend: Legend,
    setting: StateRecord,
}

impl Contents {
    /// Reads the line of a save of any version up to [`VERSION`].
    pub fn parse(version: u32, line: &[u8]) -> Result<Self> {
        Ok(match version {
            1 => serde_json::from_slice::<Version1>(line)?.into(),
            _ => serde_json::from_slice(line)?,
        })
    }
}

impl From<Version1> for Contents {
    fn from(Version1 { size, rules_version, materials, mut legend, setting }: Version1) -> Self {
        legend.truncate(256);
        Self { size, rules_version, materials, legend, fields: Index::new(), state: setting }
    }
}
