//! `zandbak [WORLD]`: the window.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::{Outcome, WorldOptions};

#[derive(Args)]
pub struct Play {
    /// A built-in name, or a file: .toml, .zbk, .npy, .vox, .png, .jpg or .tif [default: demo]
    world: Option<PathBuf>,
    #[command(flatten)]
    options: WorldOptions,
}

impl Play {
    pub(super) fn execute(self) -> Result<Outcome> {
        self.without_a_display()
    }

    fn without_a_display(self) -> Result<Outcome> {
        bail!("there is no display to open a window on; `zandbak run` needs none")
    }
}
