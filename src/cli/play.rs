//! `zandbak [WORLD]`: the window.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use zandbak::formats::{atomic, picture};
use zandbak::{Gpu, Sandbox, View, World};

use super::{Outcome, WorldOptions, note};

#[derive(Args)]
pub struct Play {
    /// A built-in name, or a file: .toml, .zbk, .npy, .vox, .png, .jpg or .tif [default: demo]
    world: Option<PathBuf>,
    #[command(flatten)]
    options: WorldOptions,
}

impl Play {
    pub(super) fn execute(self) -> Result<Outcome> {
        #[cfg(feature = "window")]
        match zandbak::window::open(
            self.world.clone().unwrap_or("demo".into()),
            self.options.on(None),
        ) {
            Err(error) if error.is::<zandbak::window::NoDisplay>() => {}
            closed => return closed.map(|()| Outcome::Success),
        }
        self.without_a_display()
    }

    /// With no world named, shows what the window would have.
    fn without_a_display(self) -> Result<Outcome> {
        if let Some(world) = self.world {
            bail!(
                "there is no display to open a window on; to draw this world without one: \
                 zandbak run {} --png picture.png",
                world.display()
            );
        }
        let numbered = (2..).map(|number| format!("zandbak-demo-{number}.png"));
        let mut paths = ["zandbak-demo.png".into()].into_iter().chain(numbered).map(PathBuf::from);
        let path = paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        atomic::check_writable(&path)?;
        note(format!("there is no display, so the demo is being drawn to {}", path.display()));
        let gpu = Gpu::new()?;
        let mut sandbox = Sandbox::new(&gpu, World::open("demo", &self.options.on(Some(&gpu)))?)?;
        picture::write_png(&path, &sandbox.render(&View::default())?.color)?;
        Ok(Outcome::Success)
    }
}
