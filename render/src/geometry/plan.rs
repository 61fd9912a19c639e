//! The planning passes, once for each view. They read the meshes' bounds and counts, and write
//! which meshes are in sight and which of their sides. From tallies of those they then choose the
//! ones to draw as quads, and the ones to draw first so as to hide the rest, with no sort.

use glam::{UVec2, UVec3, UVec4};
use zandbak_compute::gpu::{Output, Work};
use zandbak_compute::{Module, Pass, PassContext, wgsl, wgsl_struct};

use super::GROUP_SIZE;
use crate::pass::arguments;

/// It is asked for a thread for each chunk along `x`, and a workgroup for each layer along `y`.
pub(super) const PROJECT: Pass =
    Pass { entry: "project_meshes", outputs, ..Pass::new(&MODULE, Work::Asked) };
pub(super) const CHOOSE: Pass =
    Pass { entry: "choose_detail", ..Pass::new(&MODULE, Work::ONE_GROUP) };

pub(super) const MODULE: Module = wgsl!("plan.wgsl").with(|_, out| {
    out.structure::<ProjectedMesh>()
        .structure::<DrawPlan>()
        .structure::<Policy>()
        .constant("DENSITY_CLASSES", DENSITY_CLASSES)
        .constant("RINGS", RINGS)
        .constant("GROUP_SIZE", GROUP_SIZE);
});

/// Meshes are classed by their quads for each pixel, and by their distance.
const DENSITY_CLASSES: u32 = 48;
const RINGS: u32 = 48;

wgsl_struct! {
    /// How a mesh lies in the view. It is all zeros if it is out of sight.
    pub(super) struct ProjectedMesh {
        /// The first and last tile of the Hi-Z that it covers.
        tiles: UVec4,
        /// The box to trace in place of its quads, as a world quad.
        whole: UVec2,
        /// The box to trace beside them, where a slice cuts it.
        cap: UVec2,
        /// The least `w` of its box in clip space.
        nearest: f32,
        /// A bit for each side that may face the viewer.
        sides: u32,
        /// The quads on those sides.
        quads: u32,
        density_class: u32,
        ring: u32,
        padding: [u32; 3],
    }
}

wgsl_struct! {
    pub(super) struct DrawPlan {
        /// The Hi-Z pass's dispatch, which is empty when occlusion is not worth its cost.
        hi_z_groups: UVec3,
        /// Meshes of a lower density class than this are drawn as quads.
        quad_classes: u32,
        /// Those of a lower ring than this are drawn first.
        near_rings: u32,
        padding: [u32; 3],
    }
}

wgsl_struct! {
    pub(super) struct Policy {
        pub most_quads: u32,
        pub most_quads_per_pixel: f32,
        pub culls: u32,
    }
}

fn outputs(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    let (meshes, tallies) = (2 * grid.chunk_count(), (DENSITY_CLASSES + RINGS) as usize);
    vec![
        Output::Kept("projected", gpu.storage::<ProjectedMesh>("projected meshes", meshes)),
        Output::Kept("plan", arguments::<DrawPlan>(gpu, "draw plan", 1)),
        Output::Scratch("tallies", gpu.storage::<u32>("mesh tallies", tallies)),
    ]
}
