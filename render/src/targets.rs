//! The textures whose size follows the screen's.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages, TextureView};
use zandbak_compute::Gpu;
use zandbak_compute::gpu::Texture;

use crate::Surfaces;

/// Linear light, of any brightness.
pub(crate) const LIGHT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
/// Colours that are ready to show, as sRGB.
pub(crate) const SHOWN_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// The bits of a float, because OpenGL cannot draw to a 32-bit float.
pub(crate) const DISTANCE_FORMAT: TextureFormat = TextureFormat::R32Uint;
/// The names and formats of the targets that `PackedCoat` fills.
pub(crate) const COAT: [(&str, TextureFormat); 4] = [
    ("coat_albedo", TextureFormat::Rgba8Unorm),
    ("coat_normal", TextureFormat::Rgba16Float),
    ("coat_finish", TextureFormat::Rgba8Unorm),
    ("coat_distance", DISTANCE_FORMAT),
];
/// The air is marched once for each square of this many pixels.
pub(crate) const AIR_COARSENESS: u32 = 2;
/// Bloom halves the picture until it has fewer rows than this, so its reach is a share of the screen.
const FEWEST_BLOOM_ROWS: u32 = 16;

pub(crate) struct Targets {
    pub surfaces: Surfaces,
    pub coat: [Texture; 4],
    pub lit: Texture,
    /// A copy of `lit`, for what is see-through to look through.
    pub behind: Texture,
    /// As a depth: 1 where something see-through shows.
    pub clear_mask: Texture,
    pub gas_range: Texture,
    pub air: Texture,
    /// From the largest to the smallest.
    pub bloom: Vec<Texture>,
    pub toned: Texture,
    pub smoothed: Texture,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        let coarse = size.map(|side| side.div_ceil(AIR_COARSENESS));
        let halved = |size: UVec2| (size / 2).max(UVec2::ONE);
        let bloom_sizes = std::iter::successors(Some(halved(size)), |&size| {
            (size.y >= FEWEST_BLOOM_ROWS).then(|| halved(size))
        });
        Self {
            surfaces: Surfaces::new(gpu, size),
            coat: COAT.map(|(name, format)| target(gpu, &name.replace('_', " "), size, format)),
            lit: target(gpu, "lit", size, LIGHT_FORMAT),
            behind: target(gpu, "behind the see-through", size, LIGHT_FORMAT),
            clear_mask: target(gpu, "see-through mask", size, Surfaces::DEPTH_FORMAT),
            gas_range: target(gpu, "gas range", coarse, LIGHT_FORMAT),
            air: target(gpu, "air", coarse, LIGHT_FORMAT),
            bloom: bloom_sizes.map(|size| target(gpu, "bloom", size, LIGHT_FORMAT)).collect(),
            toned: target(gpu, "toned", size, SHOWN_FORMAT),
            smoothed: target(gpu, "smoothed", size, SHOWN_FORMAT),
        }
    }

    pub fn coat_views(&self) -> [&TextureView; 4] {
        self.coat.each_ref().map(Texture::view)
    }

    /// What `coat.wgsl` reads.
    pub fn bindings(&self) -> Vec<(&str, wgpu::BindingResource<'_>)> {
        let coat = COAT.iter().zip(&self.coat).map(|((name, _), target)| (*name, target.binding()));
        let surfaces = [
            ("solid_surfaces", self.surfaces.solid.binding()),
            ("clear_surfaces", self.surfaces.clear.binding()),
        ];
        coat.chain(surfaces).collect()
    }
}

/// A texture to draw to and then read. One of colours can be copied too.
pub(crate) fn target(gpu: &Gpu, label: &str, size: UVec2, format: TextureFormat) -> Texture {
    let mut usage = TextureUsages::RENDER_ATTACHMENT;
    usage.set(TextureUsages::COPY_SRC | TextureUsages::COPY_DST, format.has_color_aspect());
    texture(gpu, label, size, format, usage)
}

/// A 2D texture that shaders can read.
pub(crate) fn texture(
    gpu: &Gpu,
    label: &str,
    size: UVec2,
    format: TextureFormat,
    usage: TextureUsages,
) -> Texture {
    gpu.texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}

pub(crate) fn size_of_view(view: &TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}
