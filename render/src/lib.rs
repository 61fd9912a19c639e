//! The passes from faces to pixels. `FRAME`, in `renderer.rs`, lists them in order.
//!
//! Nothing here knows of windows, rules, file formats, or any material by name.

mod camera;
mod coats;
mod common;
pub mod geometry;
mod instances;
mod light;
mod maps;
mod options;
mod painter;
mod pass;
mod post;
mod preset;
mod renderer;
mod scene;
mod shadows;
mod targets;
mod textures;

pub use camera::{CAMERA, Camera, CameraUniform, Slice};
pub use geometry::{Geometry, SURFACES, Surfaces};
pub use options::{DebugView, Quality};
pub use renderer::{Renderer, shaders};
pub use scene::{Marker, Rod, RodFinish, Scene};
