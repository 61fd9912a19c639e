//! The visibility buffer: which face each pixel sees. Shading happens later, once a pixel.

use glam::UVec2;
use wgpu::TextureFormat;
use zandbak_compute::gpu::Texture;
use zandbak_compute::parts::SIDES;
use zandbak_compute::{Gpu, Part, part};

use crate::textures::{resolution_of, target};

/// `Surface` and `surface_of`, which decodes a texel of [`Surfaces`]. It needs [`crate::CAMERA`].
pub const SURFACES: Part = Part::All(&[PATCH, part!("surfaces.wgsl")]);
/// The packing of texels, and of the quads that are listed for drawing.
pub(super) const PATCH: Part = Part::All(&[SIDES, part!("patch.wgsl")]);

/// What [`super::Geometry::draw`] fills.
pub struct Surfaces {
    /// The nearest opaque face.
    pub solid: Texture,
    /// The nearest see-through face. It may be behind the opaque one.
    pub clear: Texture,
    /// The depth of `solid`: 0 for none, and greater is nearer.
    pub depth: Texture,
    pub(super) clear_depth: Texture,
}

impl Surfaces {
    /// The format of `solid` and `clear`.
    pub const FORMAT: TextureFormat = TextureFormat::Rg32Uint;
    /// The format of `depth`, and of shadow maps.
    pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

    /// Targets for a camera of this resolution.
    pub fn new(gpu: &Gpu, resolution: UVec2) -> Self {
        let target = |label, format| target(gpu, label, resolution, format);
        Self {
            solid: target("solid surfaces", Self::FORMAT),
            clear: target("clear surfaces", Self::FORMAT),
            depth: target("depth", Self::DEPTH_FORMAT),
            clear_depth: target("clear depth", Self::DEPTH_FORMAT),
        }
    }

    /// Their size in pixels.
    pub fn resolution(&self) -> UVec2 {
        resolution_of(&self.solid)
    }
}
