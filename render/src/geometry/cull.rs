//! The culling passes, once for each stage. They read the sightings, the plan and the horizon, pick
//! the stage's meshes that are not hidden, and write the list of boxes, each mesh's place in the
//! list of quads, and the arguments of the two draws.
//!
//! The lists are in the order of the chunks, whichever thread runs first, because the earlier of
//! two faces at the same depth keeps the pixel.

use zandbak_compute::PassContext;
use zandbak_compute::gpu::WgslStruct;
use zandbak_compute::{
    Buffer, Commands, GpuError, Kernel, Part, Shader, WorkList, part, wgsl_constants, wgsl_struct,
};

use super::quads::BATCH_QUADS;
use super::stage::{PICKED, Pick, STAGE, Stage};
use super::{gather, groups};
use crate::common::CUBE_VERTICES;

pub(super) const SHADER: Shader = Shader {
    label: "cull",
    parts: &[
        STAGE,
        Part::Struct(Draws::layout),
        Part::Generated(|| PICKED.writer::<u32>()),
        wgsl_constants!(BATCH_QUADS: u32 = BATCH_QUADS, CUBE_VERTICES: u32 = CUBE_VERTICES),
        part!("cull.wgsl"),
    ],
};

wgsl_struct! {
    /// A stage's indirect arguments.
    pub(super) struct Draws {
        /// An instance is a batch of quads.
        pub quads: [u32; 5],
        /// An instance is a box.
        pub boxes: [u32; 4],
        /// How many quads were listed.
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
    pub fn new(shop: &PassContext) -> Result<Self, GpuError> {
        let (gpu, chunks) = (&shop.gpu, shop.grid.chunk_count());
        let picks = gpu.storage::<Pick>("picks", chunks);
        let sums = gpu.storage::<u32>("pick sums", 2 * groups(chunks) as usize);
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
                shop.kernel(&gather::SHADER, "main", &own)?,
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
