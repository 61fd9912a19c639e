//! The passes from faces to pixels. `MAPS` and `FRAME`, in `renderer.rs`, list them in order.
//!
//! Nothing here knows of windows, rules, file formats, or any material by name.

mod camera;
mod common;
mod gbuffer;
pub mod geometry;
mod instances;
mod light;
mod maps;
mod options;
mod pass;
mod pipeline;
mod post;
mod preset;
mod renderer;
mod scene;
mod shadows;
mod targets;
mod textures;

use zandbak_compute::{Gpu, Grid, Materials, Module, PassContext};

pub use camera::{Camera, CameraUniform, Slice};
pub use geometry::{Geometry, VisibilityBuffer};
pub use options::{DebugView, Quality};
pub use renderer::Renderer;
pub use scene::{Marker, Rod, RodFinish, Scene};

/// Every WGSL module of this crate, by folder.
pub const MODULES: &[&[Module]] = &[
    &[camera::MODULE],
    common::MODULES,
    gbuffer::MODULES,
    geometry::MODULES,
    light::MODULES,
    maps::MODULES,
    post::MODULES,
    shadows::MODULES,
];

/// A context whose shaders can import this crate's modules too.
pub fn context(gpu: &Gpu, grid: &Grid, materials: &Materials) -> PassContext {
    let mut context = PassContext::new(gpu, grid, materials);
    context.modules.extend(MODULES);
    context
}
