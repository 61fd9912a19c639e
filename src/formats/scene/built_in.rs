//! The worlds that come with the program.

use std::path::Path;

use anyhow::Result;

use crate::World;
use crate::formats::OpenOptions;
use crate::text::TomlText;

/// A built-in world.
pub struct BuiltIn {
    /// What to type for it.
    pub name: &'static str,
    /// Its scene.
    pub text: &'static str,
    /// A small JPEG of it, which `scripts/gallery` draws.
    pub picture: &'static [u8],
}

macro_rules! scenes {
    ($($name:literal),*) => {
        &[$(BuiltIn {
            name: $name,
            text: include_str!(concat!("../../../worlds/", $name, ".toml")),
            picture: include_bytes!(concat!("../../../worlds/pictures/", $name, ".jpg")),
        }),*]
    };
}

impl BuiltIn {
    /// All of them, the demo first.
    pub const ALL: &[Self] = scenes!(
        "demo",
        "desert",
        "barchans",
        "delta",
        "hourglass",
        "dam",
        "wildfire",
        "volcano",
        "seasons",
        "siege",
        "fountain",
        "quarry",
        "laboratory",
        "playground",
        "spout",
        "empty"
    );

    /// The one of this name, in any letter case.
    pub fn named(name: impl AsRef<Path>) -> Option<&'static Self> {
        Self::ALL.iter().find(|world| name.as_ref().as_os_str().eq_ignore_ascii_case(world.name))
    }

    /// What it is, in a line: its scene's first comment.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    pub(crate) fn open(&self, options: &OpenOptions) -> Result<World> {
        super::build(TomlText::new(self.name, self.text), options)
    }
}
