//! What a user chooses about the picture: its quality, and what it shows.

use serde::{Deserialize, Serialize};
use zandbak_compute::nearest_name;

/// An enum whose variants people type by name.
macro_rules! named {
    ($(#[$meta:meta])* $kind:ident, $what:literal { $($(#[$doc:meta])* $variant:ident = $name:literal),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $kind { $($(#[$doc])* #[serde(rename = $name)] $variant),* }

        impl $kind {
            /// Every choice, in order.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            /// Its name on the command line.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str(self.name())
            }
        }

        impl std::str::FromStr for $kind {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                position_of($what, text, &[$($name),*]).map(|at| Self::ALL[at])
            }
        }
    };
}

fn position_of(what: &str, text: &str, names: &[&str]) -> Result<usize, String> {
    names.iter().position(|name| name.eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
        let nearest = nearest_name(text, names.iter().copied()).unwrap_or_default();
        format!("there is no {what} `{text}`; the nearest is `{nearest}`, of {}", names.join(", "))
    })
}

named! {
    /// How much work goes into each pixel.
    Quality, "quality" {
        /// For a CPU that stands in for a GPU.
        Low = "low",
        /// For an integrated GPU.
        Medium = "medium",
        /// For a desktop GPU. It is what `run` uses on every adapter.
        #[default]
        High = "high",
        /// For screenshots: four samples a pixel, on top of everything else.
        Ultra = "ultra",
    }
}

named! {
    /// What the frame shows.
    DebugView, "view" {
        /// The lit picture.
        #[default]
        Picture = "picture",
        /// Each cell's temperature: blue below 0 °C, and then grey, green, yellow, red and white.
        Heat = "heat",
        /// Chunks that the next tick steps, in red.
        Awake = "awake",
        /// Chunks whose faces were built for this frame, in yellow.
        Remeshed = "remeshed",
        /// Each level of detail in its own colour, from green for full detail.
        Lod = "lod",
        /// Each merged quad in its own colour.
        Quads = "quads",
        /// The normals that the light falls on.
        Normals = "normals",
        /// The distance from the eye, from white to black.
        Depth = "depth",
    }
}
