//! The passes from faces to pixels. [`Renderer::draw`] lists them in order.
//!
//! Nothing here knows of windows, rules, file formats, or any material by name.

mod camera;
mod common;
pub mod geometry;
mod lighting;
mod maps;
mod options;
mod pass;
mod post;
mod renderer;
mod scene;
mod surface;
mod targets;

pub use camera::{CAMERA, Camera, CameraUniform, Slice};
pub use geometry::{Geometry, SURFACES, Surfaces};
pub use options::{DebugView, Quality};
pub use renderer::Renderer;
pub use scene::{Marker, Rod, RodFinish, Scene};

/// Every shader of this crate.
pub fn shaders() -> Vec<&'static zandbak_compute::Shader> {
    [geometry::SHADERS, maps::SHADERS, surface::SHADERS, lighting::SHADERS, post::SHADERS].concat()
}
