//! A 3D falling-sand sandbox whose cells live on the GPU.

mod action;
pub mod beest;
pub mod bench;
mod building;
pub mod diff;
mod digest;
pub mod dunes;
mod edits;
pub mod formats;
mod golden;
pub mod herd;
pub mod history;
pub mod materials;
mod noise;
pub mod profile;
mod range;
mod sandbox;
pub mod scene;
mod source;
pub mod view;
mod wind;
#[cfg(feature = "window")]
pub mod window;
mod world;

pub use action::Action;
pub use edits::Edits;
pub use formats::OpenOptions;
pub use glam;
pub use golden::Golden;
pub use sandbox::{BeestStats, Checkpoint, RULES_VERSION, Sandbox, Stats};
pub use source::{Flow, Source};
pub use view::{Camera, DebugView, Frame, Marker, Quality, Rod, RodFinish, Slice, View};
pub use wind::Wind;
pub use world::{Setting, Sky, TICKS_PER_SEC, Viewpoint, World};
pub use zandbak_compute::{Cells, Code, Edit, Gpu, GpuError, Materials, Over, Phase, Shape};
