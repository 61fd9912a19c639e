//! The culling passes, once for each stage. They pick the stage's meshes that are not hidden, copy
//! their quads to one list, and write the arguments of the two draws: quads, and boxes.
//!
//! The list is in the order of the chunks, whichever thread runs first, because the earlier of two
//! faces at the same depth keeps the pixel. One draw for all of it needs no optional feature.

use glam::UVec2;
use zandbak_compute::faces::MESHES;
use zandbak_compute::gpu::{ListShape, WgslStruct, Workshop};
use zandbak_compute::{
    Buffer, Commands, GpuError, Kernel, Part, Shader, WorkList, wgsl, wgsl_constants, wgsl_struct,
};

use super::lens::LENS;
use super::plan::PLAN;
use super::raster::BATCH_QUADS;
use super::{GROUP_SIZE, Stage, groups};

const SHARED: Part = Part::All(&[
    LENS,
    MESHES,
    PLAN,
    Part::Struct(Pick::layout),
    wgsl_constants!(FAR_STAGE: u32 = Stage::Far as u32, CLEAR_STAGE: u32 = Stage::Clear as u32),
    wgsl!("stage.wgsl"),
]);

pub(super) const SHADER: Shader = Shader {
    label: "cull",
    parts: &[
        SHARED,
        Part::Struct(Draws::layout),
        Part::Generated(|| PICKED.writer::<u32>()),
        wgsl_constants!(BATCH_QUADS: u32 = BATCH_QUADS),
        wgsl!("cull.wgsl"),
    ],
};

pub(super) const GATHER_SHADER: Shader = Shader {
    label: "gather quads",
    parts: &[SHARED, Part::Generated(|| PICKED.reader::<u32>()), wgsl!("gather.wgsl")],
};

/// Chunks with quads to draw.
const PICKED: ListShape =
    ListShape { name: "picked_chunks", binding: 7, items_per_group: 1, groups_y: 1 };

wgsl_struct! {
    /// What a stage draws of one chunk.
    struct Pick {
        // A box to trace, as a patch.
        traced: UVec2,
        quads: u32,
        // Where they go in the list.
        first: u32,
    }
}

wgsl_struct! {
    /// A stage's indirect arguments.
    pub(super) struct Draws {
        // An instance is a batch of quads.
        pub quads: [u32; 5],
        // An instance is a box.
        pub boxes: [u32; 4],
        // How many quads were listed.
        pub listed: u32,
    }
}

impl Draws {
    /// Counts a box as its six sides.
    pub fn quads_drawn(&self) -> u64 {
        u64::from(self.listed) + 6 * u64::from(self.boxes[1])
    }
}

pub(super) struct Cull {
    sums: Buffer,
    picked: WorkList,
    /// For each stage: pick, arrange and gather.
    kernels: Vec<[Kernel; 3]>,
    chunks: usize,
}

impl Cull {
    pub fn new(shop: &Workshop) -> Result<Self, GpuError> {
        let (gpu, chunks) = (&shop.gpu, shop.grid.chunk_count());
        let picks = gpu.storage::<Pick>("picks", chunks);
        let sums = gpu.storage::<u32>("pick sums", 2 * chunks.div_ceil(GROUP_SIZE as usize));
        let picked = WorkList::new::<u32>(gpu, PICKED, chunks);
        let of_stage = |stage: Stage| {
            let stage = gpu.uniform(stage.label(), &(stage as u32));
            let own = [
                ("stage", stage.binding()),
                ("picks", picks.binding()),
                ("sums", sums.binding()),
                picked.binding(),
            ];
            Ok([
                shop.kernel(&SHADER, "cull_meshes", &own)?,
                shop.kernel(&SHADER, "arrange_draws", &own)?,
                shop.kernel(&GATHER_SHADER, "main", &own)?,
            ])
        };
        let kernels = Stage::ALL.into_iter().map(of_stage).collect::<Result<_, GpuError>>()?;
        Ok(Self { sums, picked, kernels, chunks })
    }

    pub fn run(&self, commands: &mut Commands, stage: Stage) {
        let [pick, arrange, gather] = &self.kernels[stage as usize];
        commands.encoder.clear_buffer(&self.sums, 0, None);
        self.picked.clear(commands);
        pick.dispatch(commands, [groups(self.chunks), 1, 1]);
        arrange.dispatch(commands, [groups(self.chunks), 1, 1]);
        gather.dispatch_over(commands, &self.picked);
    }
}
