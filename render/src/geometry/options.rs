//! What a benchmark or a test may change about the geometry passes.

use zandbak_compute::faces::FaceOptions;

/// None of these changes which faces are seen.
#[derive(Clone, Copy, Debug)]
pub struct GeometryOptions {
    /// Merging, and the pool's size.
    pub faces: FaceOptions,
    /// Whether meshes are culled by frustum, side and occlusion.
    pub culls: bool,
    /// A mesh with this many quads for each of its chunk's pixels is drawn as a box. A crowded
    /// one needs as few as an eighth as many.
    pub most_quads_per_pixel: f32,
    /// Past this many quads in a view, the densest meshes are drawn as boxes.
    pub most_quads: u32,
}

impl Default for GeometryOptions {
    fn default() -> Self {
        let faces = FaceOptions::default();
        Self { faces, culls: true, most_quads_per_pixel: 1.0, most_quads: 1 << 20 }
    }
}

impl GeometryOptions {
    /// The baseline: each visible face is a quad, and all of them are drawn, up to 8 million.
    pub fn every_face() -> Self {
        let most_quads = 8 << 20;
        let faces = FaceOptions { merges: false, pool_quads: Some(2 * most_quads) };
        Self { faces, culls: false, most_quads_per_pixel: f32::MAX, most_quads }
    }
}
