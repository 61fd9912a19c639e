//! The visibility buffer: which face each pixel sees. Shading happens later, once a pixel.

use glam::UVec2;
use wgpu::TextureFormat;
use zandbak_compute::Gpu;
use zandbak_compute::gpu::{Resource, Texture};

use crate::textures::target;

/// What [`super::Geometry::draw`] fills.
pub struct VisibilityBuffer {
    /// The nearest opaque face.
    pub solid: Texture,
    /// The nearest see-through face. It may be behind the opaque one.
    pub clear: Texture,
    /// The depth of `solid`: 0 for none, and greater is nearer.
    pub depth: Texture,
    pub(crate) clear_depth: Texture,
}

impl VisibilityBuffer {
    /// The format of `solid` and `clear`.
    pub const FORMAT: TextureFormat = TextureFormat::Rg32Uint;
    /// The format of `depth`, and of shadow maps.
    pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

    pub(super) fn new(gpu: &Gpu, resolution: UVec2) -> Self {
        let target = |label, format| target(gpu, label, resolution, format);
        Self {
            solid: target("solid visibility", Self::FORMAT),
            clear: target("clear visibility", Self::FORMAT),
            depth: target("depth", Self::DEPTH_FORMAT),
            clear_depth: target("clear depth", Self::DEPTH_FORMAT),
        }
    }

    /// The two layers, by their names in `visibility.wgsl`.
    pub fn bindings(&self) -> [(&str, Resource); 2] {
        [
            ("solid_visibility", self.solid.clone().into()),
            ("clear_visibility", self.clear.clone().into()),
        ]
    }
}
