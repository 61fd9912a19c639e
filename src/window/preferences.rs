//! Settings that outlast the window, in the platform's folder for them.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result};
use directories::ProjectDirs;
use serde::{Deserialize, Serialize};

use crate::Quality;
use crate::formats::atomic;
use crate::text::TomlText;
use crate::text::check_range;

pub const RENDER_SCALES: RangeInclusive<f64> = 0.25..=1.0;
const INTERFACE_SCALES: RangeInclusive<f64> = 0.5..=3.0;

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    /// With none, the one that suits the GPU.
    pub quality: Option<Quality>,
    /// The share of the window's width and height that is drawn while the picture moves.
    pub render_scale: Option<f64>,
    /// On top of the display's own.
    pub interface_scale: f64,
    /// The least time between two autosaves.
    pub autosave_secs: u32,
    /// The names of the materials on the keys 1 to 9, and 0.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub favourites: Vec<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            quality: None,
            render_scale: None,
            interface_scale: 1.0,
            autosave_secs: 30,
            favourites: Vec::new(),
        }
    }
}

impl Preferences {
    pub fn load() -> Result<Self> {
        let path = path()?;
        if !path.exists() {
            return Ok(Self::default());
        }
        let loaded: Self = TomlText::read(&path)?.parse()?;
        check_range("render_scale", loaded.render_scale.unwrap_or(1.0), RENDER_SCALES)
            .and(check_range("interface_scale", loaded.interface_scale, INTERFACE_SCALES))
            .with_context(|| path.display().to_string())?;
        Ok(loaded)
    }

    /// A file with a mistake in it is left for its owner to mend.
    pub fn save(&self) -> Result<()> {
        Self::load().context("the settings were not saved")?;
        let path = path()?;
        std::fs::create_dir_all(folders()?.config_dir())
            .with_context(|| format!("cannot write {}", path.display()))?;
        atomic::write_bytes(&path, toml::to_string(self)?)
    }
}

pub fn folders() -> Result<ProjectDirs> {
    ProjectDirs::from("", "", "Zandbak")
        .context("there is no home folder for settings and autosaves")
}

fn path() -> Result<PathBuf> {
    Ok(folders()?.config_dir().join("settings.toml"))
}
