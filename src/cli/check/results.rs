//! What a check comes to: hashes and a frame. Those of the release are built in.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use image::RgbImage;
use zandbak::internal::formats::scene::BuiltIn;
use zandbak::internal::formats::{Outputs, atomic, picture};
use zandbak::internal::text::Inputs;

const HASHES_FILE: &str = "hashes.json";
const FRAME_FILE: &str = "frame.png";

/// A world's hash, by tick.
pub type Hashes = BTreeMap<u64, String>;

#[derive(Default)]
pub struct Results {
    /// By world.
    pub hashes: BTreeMap<String, Hashes>,
    pub frame: RgbImage,
}

/// The first hash of a world that is not the released one.
pub struct Divergence {
    /// The tick of the hash before it.
    pub last_same: Option<u64>,
    pub tick: u64,
    pub got: String,
    pub released: String,
}

impl Results {
    /// `cargo run --release -- check --save src/cli/check/released` replaces them.
    pub fn released() -> Result<Self> {
        Ok(Self {
            hashes: serde_json::from_str(include_str!("released/hashes.json"))?,
            frame: image::load_from_memory(include_bytes!("released/frame.png"))?.into(),
        })
    }

    /// Where a run of `world` first parts from these results.
    pub fn divergence(&self, world: &str, run: &Hashes) -> Option<Divergence> {
        let known_at = |tick| self.hashes.get(world)?.get(tick);
        let (tick, got) = run.iter().find(|&(tick, hash)| known_at(tick) != Some(hash))?;
        Some(Divergence {
            last_same: run.range(..tick).next_back().map(|(tick, _)| *tick),
            tick: *tick,
            got: got.clone(),
            released: known_at(tick).map_or("on record".into(), String::clone),
        })
    }

    /// Every world's last hash, as one that is short enough for the changelog.
    pub fn fingerprint(&self) -> String {
        let of_worlds = BuiltIn::ALL.iter().filter_map(|world| self.hashes.get(world.name));
        let last = of_worlds.filter_map(|hashes| hashes.values().next_back());
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(last.cloned().collect::<String>().as_bytes()))
    }

    /// Fails now if [`Results::save`] could not write there later.
    pub fn make_folder(folder: &Path) -> Result<()> {
        Outputs::sparing(&Inputs::default()).folder(folder, |_| false)?;
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        [HASHES_FILE, FRAME_FILE].iter().try_for_each(|at| atomic::check_writable(&folder.join(at)))
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        let text = serde_json::to_string_pretty(&self.hashes)? + "\n";
        atomic::write_bytes(&folder.join(HASHES_FILE), text)?;
        picture::write_png(&folder.join(FRAME_FILE), &self.frame)
    }
}
