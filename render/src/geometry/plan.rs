//! The planning passes, once for each view. They read the meshes' bounds and counts, and write
//! which meshes are in sight and which of their sides. From tallies of those they then choose the
//! ones to draw as quads, and the ones to draw first so as to hide the rest, with no sort.

use glam::{UVec2, UVec3, UVec4};
use zandbak_compute::PassContext;
use zandbak_compute::gpu::WgslStruct;
use zandbak_compute::parts::MESHES;
use zandbak_compute::{
    Buffer, Commands, GpuError, Kernel, Part, Shader, part, wgsl_constants, wgsl_struct,
};

use super::lens::LENS;
use super::{GROUP_SIZE, groups, horizon};

pub(super) const SHADER: Shader = Shader {
    label: "plan geometry",
    parts: &[
        LENS,
        MESHES,
        PLAN,
        Part::Struct(Policy::layout),
        wgsl_constants!(DENSITY_CLASSES: u32 = DENSITY_CLASSES, RINGS: u32 = RINGS),
        part!("plan.wgsl"),
    ],
};

/// `Sighting`, `Plan` and the sizes that go with them.
pub(super) const PLAN: Part = Part::All(&[
    Part::Struct(Sighting::layout),
    Part::Struct(Plan::layout),
    horizon::TILES,
    wgsl_constants!(GROUP_SIZE: u32 = GROUP_SIZE),
]);

/// Meshes are classed by their quads for each pixel, and by their distance.
const DENSITY_CLASSES: u32 = 48;
const RINGS: u32 = 48;

wgsl_struct! {
    /// How a mesh lies in the view. It is all zeros if it is out of sight.
    pub(super) struct Sighting {
        /// The first and last tile of the horizon that it covers.
        tiles: UVec4,
        /// The box to trace in place of its quads, as a patch.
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
    pub(super) struct Plan {
        /// The horizon pass's dispatch, which is empty when occlusion is not worth its cost.
        horizon_groups: UVec3,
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

pub(super) struct Planner {
    tallies: Buffer,
    sight: Kernel,
    decide: Kernel,
}

impl Planner {
    pub fn new(shop: &PassContext, policy: Policy) -> Result<Self, GpuError> {
        let tallies = shop.gpu.storage::<u32>("mesh tallies", (DENSITY_CLASSES + RINGS) as usize);
        let policy = shop.gpu.uniform("geometry policy", &policy);
        let own = [("tallies", tallies.binding()), ("policy", policy.binding())];
        let sight = shop.kernel(&SHADER, "sight_meshes", &own)?;
        let decide = shop.kernel(&SHADER, "choose_detail", &own)?;
        Ok(Self { tallies, sight, decide })
    }

    /// Plans the drawing of the first `layers` of a world of `chunks`.
    pub fn run(&self, commands: &mut Commands, chunks: usize, layers: u32) {
        commands.encoder.clear_buffer(&self.tallies, 0, None);
        self.sight.dispatch(commands, [groups(chunks), layers, 1]);
        self.decide.dispatch(commands, [1; 3]);
    }
}
