//! `zandbak [WORLD]`: the window.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use zandbak::internal::formats::{atomic, picture};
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
    #[cfg(feature = "window")]
    pub(super) fn execute(self) -> Result<Outcome> {
        use zandbak::internal::signals::{self, Signals};

        let desktop = match zandbak::internal::window::Desktop::connect() {
            Ok(desktop) => desktop,
            Err(no_display) => return self.without_a_window(no_display),
        };
        let signals = Signals::catch()?;
        signals::notify(desktop.stopper())?;
        let closed = desktop.open(self.world.unwrap_or("demo".into()), self.options.on(None));
        let Some(status) = signals.received() else { return closed.map(|()| Outcome::Success) };
        closed.unwrap_or_else(|error| note(format_args!("{error:#}")));
        Ok(Outcome::Interrupted(status))
    }

    #[cfg(not(feature = "window"))]
    pub(super) fn execute(self) -> Result<Outcome> {
        self.without_a_window("this build lacks the feature `window`")
    }

    /// With no world named, draws what the window would have shown.
    fn without_a_window(self, why: impl Display) -> Result<Outcome> {
        if let Some(world) = self.world {
            let command = format!("zandbak run {} --png picture.png", world.display());
            bail!("{why}; to draw this world with no window: {command}");
        }
        let numbered = (2..).map(|number| format!("zandbak-demo-{number}.png"));
        let mut paths = ["zandbak-demo.png".into()].into_iter().chain(numbered).map(PathBuf::from);
        let path = paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        atomic::check_writable(&path)?;
        note(format!("{why}, so the demo is being drawn to {}", path.display()));
        let gpu = Gpu::new()?;
        let mut sandbox = Sandbox::new(&gpu, World::open("demo", &self.options.on(Some(&gpu)))?)?;
        picture::write_png(&path, &sandbox.render(&View::default())?.color)?;
        Ok(Outcome::Success)
    }
}
