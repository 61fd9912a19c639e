//! The visibility buffer: which face each pixel sees. Shading happens later, once a pixel.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};
use zandbak_compute::faces::SIDES;
use zandbak_compute::gpu::Texture;
use zandbak_compute::{Gpu, Part, wgsl};

/// `Surface` and `surface_of`, which decodes a texel of [`Surfaces`]. It needs [`crate::CAMERA`].
pub const SURFACES: Part = Part::All(&[PATCH, wgsl!("surfaces.wgsl")]);
/// The packing of texels, and of the quads that are listed for drawing.
pub(super) const PATCH: Part = Part::All(&[SIDES, wgsl!("patch.wgsl")]);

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
        let (width, height) = resolution.into();
        let target = |label, format, usage| {
            gpu.texture(&wgpu::TextureDescriptor {
                label: Some(label),
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | usage,
                view_formats: &[],
            })
        };
        let readable = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
        Self {
            solid: target("solid surfaces", Self::FORMAT, readable),
            clear: target("clear surfaces", Self::FORMAT, readable),
            depth: target("depth", Self::DEPTH_FORMAT, TextureUsages::empty()),
            clear_depth: target("clear depth", Self::DEPTH_FORMAT, TextureUsages::empty()),
        }
    }

    /// Their size in pixels.
    pub fn resolution(&self) -> UVec2 {
        UVec2::new(self.solid.width(), self.solid.height())
    }
}
