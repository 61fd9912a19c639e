//! What a user chooses about the picture: its quality, and what it shows.

use serde::{Deserialize, Serialize};
use zandbak_compute::{Gpu, nearest_name};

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

impl Quality {
    /// The preset and the render scale at which `gpu` plays smoothly.
    pub fn for_adapter(gpu: &Gpu) -> (Self, f32) {
        match gpu.adapter.get_info().device_type {
            wgpu::DeviceType::Cpu => (Self::Low, 0.5),
            wgpu::DeviceType::DiscreteGpu => (Self::High, 1.0),
            _ => (Self::Medium, 1.0),
        }
    }

    /// How many samples a pixel takes along each axis.
    pub fn supersampling(self) -> f32 {
        if self == Self::Ultra { 2.0 } else { 1.0 }
    }

    /// The values of the overrides in `scene.wgsl`.
    pub(crate) fn overrides(self) -> [(&'static str, f64); 7] {
        let (segments, rings) = self.landscape_mesh();
        [
            ("FINE_DETAIL", self.pick([0, 1, 1, 1])),
            ("REFLECTIONS", self.pick([0, 0, 1, 1])),
            ("SHADOW_TAPS", self.pick([1, 4, 8, 12])),
            ("GAS_STEPS", self.pick([14, 48, 128, 200])),
            ("DUST_STEPS", self.pick([0, 8, 14, 28])),
            ("LANDSCAPE_SEGMENTS", segments),
            ("LANDSCAPE_RINGS", rings),
        ]
        .map(|(name, value)| (name, value.into()))
    }

    /// Whether grass is traced leaf by leaf, and not painted on its cells.
    pub(crate) fn traces_leaves(self) -> bool {
        matches!(self, Self::High | Self::Ultra)
    }

    /// The landscape's segments and rings.
    pub(crate) fn landscape_mesh(self) -> (u32, u32) {
        (self.pick([64, 256, 512, 1024]), self.pick([28, 96, 180, 300]))
    }

    /// The side of the shadow map for a world whose diagonal is this many cells.
    pub(crate) fn shadow_side(self, diagonal: f32) -> u32 {
        let texels = diagonal * self.pick([2, 4, 5, 8]) as f32;
        (texels as u32).next_multiple_of(64).clamp(256, self.pick([768, 2048, 3072, 4096]))
    }

    fn pick(self, by_preset: [u32; 4]) -> u32 {
        by_preset[self as usize]
    }
}
