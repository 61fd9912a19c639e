//! The passes from faces to pixels.

mod camera;
pub mod geometry;

pub use camera::{CAMERA, Camera, CameraUniform, Slice};
pub use geometry::{Geometry, SURFACES, Surfaces};

/// Every shader of this crate.
pub fn shaders() -> Vec<&'static zandbak_compute::Shader> {
    [geometry::SHADERS].concat()
}
