//! What `--stats` prints.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Sandbox;
use crate::World;
use crate::beest::Beest;

/// Cells and hashes change only when this does.
pub const RULES_VERSION: u32 = 2;

/// A summary of a sandbox.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stats {
    /// The world's size in cells.
    pub size: [u32; 3],
    /// Ticks since the world began.
    pub tick: u64,
    /// See [`World::hash`].
    pub hash: String,
    /// Zandbak's version.
    pub version: String,
    /// See [`RULES_VERSION`].
    pub rules_version: u32,
    /// The GPU and its backend.
    pub adapter: String,
    /// See [`World::counts`].
    pub counts: BTreeMap<String, u64>,
    /// Chunks that the next tick would step.
    pub awake_chunks: u32,
    /// Cells in flight.
    #[serde(default)]
    pub flying: u32,
    /// Bytes held in buffers and textures.
    pub gpu_bytes: u64,
    /// Quads in the camera's view of the frame, when one was drawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quads_drawn: Option<u64>,
    /// Each beest, in the order in which they were added.
    pub beests: Vec<BeestStats>,
}

/// A summary of a beest.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BeestStats {
    /// Its centre of mass, in cells.
    pub position: [f64; 3],
    /// How far it leans from upright.
    pub tilt_deg: f64,
    /// See [`Beest::heading_deg`].
    pub heading_deg: f64,
    /// See [`Beest::crank_turns`].
    pub crank_turns: f64,
}

impl From<&Beest> for BeestStats {
    fn from(beest: &Beest) -> Self {
        Self {
            position: beest.position().into(),
            tilt_deg: beest.tilt_deg(),
            heading_deg: beest.heading_deg(),
            crank_turns: beest.crank_turns(),
        }
    }
}

impl Sandbox {
    /// Reads the world back and sums it up.
    pub fn stats(&self) -> Result<Stats> {
        self.stats_of(&self.world()?)
    }

    /// The same, for a caller that has just read [`Sandbox::world`].
    pub fn stats_of(&self, world: &World) -> Result<Stats> {
        let awake = self.activity()?.take()?;
        Ok(Stats {
            size: self.size().into(),
            tick: self.tick(),
            hash: world.hash()?,
            version: env!("CARGO_PKG_VERSION").into(),
            rules_version: RULES_VERSION,
            adapter: self.gpu.name(),
            counts: world.counts(),
            awake_chunks: awake.chunks.max(self.chunks_kept_awake()),
            flying: awake.flying,
            gpu_bytes: self.gpu.bytes_held(),
            quads_drawn: None,
            beests: self.beests().iter().map(BeestStats::from).collect(),
        })
    }

    /// How many chunks are stepped whatever they hold: none, or all if they may not sleep.
    pub(crate) fn chunks_kept_awake(&self) -> u32 {
        if self.shortcuts == zandbak_compute::Shortcuts::All {
            0
        } else {
            self.grid.chunk_count() as u32
        }
    }
}
