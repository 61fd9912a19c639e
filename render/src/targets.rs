//! The textures that a frame is drawn through. None holds anything from one frame to the next.

use std::sync::OnceLock;

use glam::UVec2;
use wgpu::{TextureFormat, TextureView};
use zandbak_compute::Gpu;
use zandbak_compute::gpu::{Resource, Texture};

use crate::VisibilityBuffer;
use crate::textures::{DISTANCE_FORMAT, LIGHT_FORMAT, SHOWN_FORMAT, resolution_of, target};

/// The G-buffer: the names and formats of the targets that `PackedSurface` fills.
pub(crate) const GBUFFER: [(&str, TextureFormat); 4] = [
    ("gbuffer_albedo", TextureFormat::Rgba8Unorm),
    ("gbuffer_normal", TextureFormat::Rgba16Float),
    ("gbuffer_finish", TextureFormat::Rgba8Unorm),
    ("gbuffer_distance", DISTANCE_FORMAT),
];
/// The air is marched once for each square of this many pixels.
pub(crate) const AIR_COARSENESS: u32 = 2;
/// The shadows of gases have a texel for each square of this many in the shadow map.
const GAS_SHADOW_COARSENESS: u32 = 8;
/// The same for the shadows of what is see-through.
const CLEAR_SHADOW_COARSENESS: u32 = 3;
/// The distance of a pixel's nearest see-through surface, and the share of light that gets through.
pub(crate) const COVER_FORMAT: TextureFormat = TextureFormat::Rg16Float;
/// Bloom halves the picture until it has fewer rows than this, so its reach is a share of the screen.
const FEWEST_BLOOM_ROWS: u32 = 16;

pub(crate) struct Targets {
    pub shadow_map: Texture,
    pub gas_shadow_range: Texture,
    pub gas_shadow: Texture,
    /// As a depth: more than 0 where a ray of the sun may meet something see-through.
    pub clear_shadow_mask: Texture,
    pub clear_shadow: Texture,
    pub gbuffer: [Texture; 4],
    pub lit: Texture,
    /// A copy of `lit`, for what is see-through to look through.
    pub behind: Texture,
    pub clear_cover: Texture,
    pub gas_range: Texture,
    pub air: Texture,
    /// From the largest to the smallest.
    pub bloom: Vec<Texture>,
    pub toned: Texture,
    /// Only a frame that is resized needs it.
    pub smoothed: OnceLock<Texture>,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: UVec2, shadow_side: u32) -> Self {
        let shadow_size = UVec2::splat(shadow_side);
        let gas_shadow_size = UVec2::splat(shadow_side.div_ceil(GAS_SHADOW_COARSENESS));
        let clear_shadow_size = UVec2::splat(shadow_side.div_ceil(CLEAR_SHADOW_COARSENESS));
        let depth = VisibilityBuffer::DEPTH_FORMAT;
        let coarse = size.map(|side| side.div_ceil(AIR_COARSENESS));
        let halved = |size: UVec2| (size / 2).max(UVec2::ONE);
        let bloom_sizes = std::iter::successors(Some(halved(size)), |&size| {
            (size.y >= FEWEST_BLOOM_ROWS).then(|| halved(size))
        });
        Self {
            shadow_map: target(gpu, "shadow map", shadow_size, depth),
            gas_shadow_range: target(gpu, "gas shadow range", gas_shadow_size, LIGHT_FORMAT),
            gas_shadow: target(gpu, "gas shadow", gas_shadow_size, LIGHT_FORMAT),
            clear_shadow_mask: target(gpu, "clear shadow mask", clear_shadow_size, depth),
            clear_shadow: target(gpu, "clear shadow", clear_shadow_size, SHOWN_FORMAT),
            gbuffer: GBUFFER
                .map(|(name, format)| target(gpu, &name.replace('_', " "), size, format)),
            lit: target(gpu, "lit", size, LIGHT_FORMAT),
            behind: target(gpu, "behind the see-through", size, LIGHT_FORMAT),
            clear_cover: target(gpu, "clear cover", size, COVER_FORMAT),
            gas_range: target(gpu, "gas range", coarse, LIGHT_FORMAT),
            air: target(gpu, "air", coarse, LIGHT_FORMAT),
            bloom: bloom_sizes.map(|size| target(gpu, "bloom", size, LIGHT_FORMAT)).collect(),
            toned: target(gpu, "toned", size, SHOWN_FORMAT),
            smoothed: OnceLock::new(),
        }
    }

    /// The camera's.
    pub fn resolution(&self) -> UVec2 {
        resolution_of(&self.lit)
    }

    pub fn gbuffer_views(&self) -> [&TextureView; 4] {
        self.gbuffer.each_ref().map(Texture::view)
    }

    /// Those that shaders read, by their names in WGSL.
    pub fn bindings(&self) -> Vec<(&str, Resource)> {
        let gbuffer = GBUFFER.iter().map(|(name, _)| *name).zip(&self.gbuffer);
        let others = [
            ("shadow_map", &self.shadow_map),
            ("gas_shadow_range", &self.gas_shadow_range),
            ("gas_shadow", &self.gas_shadow),
            ("clear_shadow", &self.clear_shadow),
            ("clear_cover", &self.clear_cover),
            ("lit", &self.lit),
            ("behind", &self.behind),
            ("gas_range", &self.gas_range),
            ("air", &self.air),
            ("bloom", &self.bloom[0]),
        ];
        gbuffer.chain(others).map(|(name, target)| (name, target.clone().into())).collect()
    }
}
