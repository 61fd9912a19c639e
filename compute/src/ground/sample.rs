//! The sample pass. Reads a box of cells, and writes the phase of each in two bits.
//!
//! That is all that a walker needs, in a quarter of the bytes and with no table to look codes up in.

use glam::UVec3;

use crate::gpu::{Output, Readback, Work};
use crate::{
    Buffer, Commands, Gpu, GpuError, Grid, Materials, Module, Pass, PassContext, Schedule, Task,
    wgsl, wgsl_struct,
};

pub(super) const MODULE: Module = wgsl!("sample.wgsl").with(|context, out| {
    for (name, bit) in [("lacks_low_bit", 1), ("lacks_high_bit", 2)] {
        out.code(context.predicate(name, |form| form.traits.phase as u32 & bit == 0));
    }
    out.structure::<Request>()
        .constant("GROUP_SIZE", GROUP_SIZE)
        .constant("WORD_CELLS", Sampler::WORD_CELLS);
});

const PASS: Pass = Pass {
    entry: "sample_ground",
    outputs: |PassContext { gpu, .. }| {
        vec![
            Output::Kept("request", gpu.storage::<Request>("ground request", 1)),
            Output::Kept("phases", gpu.storage::<u32>("ground phases", WORDS_AT_ONCE as usize)),
        ]
    },
    ..Pass::new(&MODULE, Work::Asked)
};

const GROUP_SIZE: u32 = 64;
/// Enough for a box of 128³. A larger one is read in parts.
const WORDS_AT_ONCE: u32 = 1 << 17;

wgsl_struct! {
    struct Request {
        min: UVec3,
        /// Where in the whole box this part starts.
        first_word: u32,
        size: UVec3,
        word_count: u32,
    }
}

/// Reads boxes of the grid back as phases.
pub struct Sampler {
    request: Buffer,
    phases: Buffer,
    schedule: Schedule,
}

impl Sampler {
    /// Cells in a word. Along `x`, a box starts and ends at multiples of this.
    pub const WORD_CELLS: u32 = 16;

    /// Compiles the pass.
    pub fn new(gpu: &Gpu, grid: &Grid, materials: &Materials) -> Result<Self, GpuError> {
        let schedule = Schedule::new(PassContext::new(gpu, grid, materials), &[Task::Run(&PASS)])?;
        Ok(Self {
            request: schedule.buffer("request")?,
            phases: schedule.buffer("phases")?,
            schedule,
        })
    }

    /// Asks for the box of `size` cells from `min`, as it is at this point in the commands.
    pub fn read(&self, commands: &mut Commands, min: UVec3, size: UVec3) -> ArrivingPhases {
        let words = size.x / Self::WORD_CELLS * size.y * size.z;
        let parts = (0..words).step_by(WORDS_AT_ONCE as usize).map(|first_word| {
            let word_count = WORDS_AT_ONCE.min(words - first_word);
            commands.upload(
                &self.request,
                0,
                bytemuck::bytes_of(&Request { min, first_word, size, word_count }),
            );
            self.schedule.dispatch(commands, [word_count.div_ceil(GROUP_SIZE), 1, 1]);
            commands.read(&self.phases, 0..u64::from(word_count) * size_of::<u32>() as u64)
        });
        ArrivingPhases(parts.collect())
    }
}

/// A box of phases on its way back from the GPU.
pub struct ArrivingPhases(Vec<Readback>);

impl ArrivingPhases {
    /// Whether [`ArrivingPhases::take`] would return at once.
    pub fn is_ready(&self) -> bool {
        self.0.iter().all(Readback::is_ready)
    }

    /// Two bits a cell from the low end of each word, with `x` fastest, then `z`, then `y`:
    /// the number of its [`crate::Phase`]. It waits if need be.
    pub fn take(self) -> Result<Vec<u32>, GpuError> {
        let parts: Result<Vec<Vec<u32>>, _> = self.0.into_iter().map(Readback::take).collect();
        Ok(parts?.concat())
    }
}
