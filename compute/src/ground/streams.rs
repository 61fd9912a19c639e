//! The stream passes. Read the speeds of what falls, flies and flows in a box, and sum them by *lumps*
//! of 8³ cells, which is as finely as a beest can feel them. They also tell which of the recent
//! blasts a body in the middle of the box is shielded from.

use glam::{IVec3, IVec4, UVec3};

use crate::flight::READS_FLYERS;
use crate::gpu::{Output, Readback, Work};
use crate::{
    Commands, GpuError, Module, Pass, PassContext, RecentBlast, Schedule, Task, wgsl, wgsl_struct,
};

pub(super) const MODULE: Module = wgsl!("streams.wgsl").enabling(&[READS_FLYERS]).with(|_, out| {
    out.structure::<LumpBox>()
        .structure::<RecentBlast>()
        .constant("LUMP_SIDE", Stream::SIDE as i32)
        .constant("STREAM_UNIT", Stream::SPEED_UNIT)
        .constant("STREAM_THREADS", GROUP_SIZE);
});

const TASKS: &[Task] = &[
    Task::Run(&Pass { entry: "sum_falls_and_flows", outputs, ..Pass::new(&MODULE, Work::Asked) }),
    Task::Run(&Pass { entry: "find_shields", ..Pass::new(&MODULE, Work::ONE_GROUP) }),
    Task::Run(&Pass { entry: "add_flyers", ..Pass::new(&MODULE, Work::Groups(|_| [64, 1, 1])) }),
];

const GROUP_SIZE: u32 = 64;
/// Of a larger box, the part furthest from its low corner is not felt.
const MOST_LUMPS: UVec3 = UVec3::splat(40);

wgsl_struct! {
    struct LumpBox {
        /// In lumps, as its size is.
        low: UVec3,
        count: u32,
        size: UVec3,
        padding: u32,
        /// In cells.
        middle: IVec3,
        more_padding: u32,
    }
}

fn outputs(PassContext { gpu, .. }: &PassContext) -> Vec<Output> {
    let lumps = MOST_LUMPS.element_product() as usize;
    vec![
        Output::Kept("lump_box", gpu.storage::<LumpBox>("lump box", 1)),
        Output::Kept("lumps", gpu.storage::<IVec4>("stream lumps", lumps)),
        Output::Kept("felt_blasts", gpu.storage::<RecentBlast>("felt blasts", RecentBlast::KEPT)),
    ]
}

/// The matter that is on the move in one lump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream {
    /// The lump's low corner, over [`Stream::SIDE`].
    pub lump: UVec3,
    /// How many of its cells move.
    pub cells: u32,
    /// Their mean, of which one cell a tick is [`Stream::SPEED_UNIT`].
    pub velocity: IVec3,
}

impl Stream {
    /// Cells along each side of a lump.
    pub const SIDE: u32 = 8;
    /// The speed of one cell a tick.
    pub const SPEED_UNIT: i32 = 64;
}

/// Reads back what is moving in boxes of a simulation's world.
pub struct StreamGauge(Schedule);

impl StreamGauge {
    /// Compiles the passes, for the [`crate::Simulation::passes`] of that world.
    pub fn new(context: &PassContext) -> Result<Self, GpuError> {
        Schedule::new(context.clone(), TASKS).map(Self)
    }

    /// Asks about the cells from `min` up to `max`, as they are at this point in the commands.
    pub fn read(
        &self,
        commands: &mut Commands,
        [min, max]: [UVec3; 2],
    ) -> Result<ArrivingStreams, GpuError> {
        let low = min / Stream::SIDE;
        let size = (max.map(|end| end.div_ceil(Stream::SIDE)) - low).min(MOST_LUMPS);
        let (count, middle) = (size.element_product(), ((min + max) / 2).as_ivec3());
        let lump_box = LumpBox { low, size, count, middle, padding: 0, more_padding: 0 };
        commands.upload(&self.0.buffer("lump_box")?.clone(), 0, bytemuck::bytes_of(&lump_box));
        self.0.dispatch(commands, [lump_box.count.div_ceil(GROUP_SIZE), 1, 1]);
        let bytes = u64::from(lump_box.count) * size_of::<IVec4>() as u64;
        let blasts = self.0.buffer("felt_blasts")?;
        Ok(ArrivingStreams {
            lump_box,
            lumps: commands.read(&self.0.buffer("lumps")?.clone(), 0..bytes),
            blasts: commands.read(&blasts, 0..blasts.size()),
        })
    }
}

/// What is moving in a box, on its way back from the GPU.
pub struct ArrivingStreams {
    lump_box: LumpBox,
    lumps: Readback,
    blasts: Readback,
}

impl ArrivingStreams {
    /// Whether [`ArrivingStreams::take`] would return at once.
    pub fn is_ready(&self) -> bool {
        self.lumps.is_ready() && self.blasts.is_ready()
    }

    /// The lumps in which anything moves, by `y`, `z` and then `x`, and the world's recent blasts.
    pub fn take(self) -> Result<(Vec<Stream>, Vec<RecentBlast>), GpuError> {
        let LumpBox { low, size, .. } = self.lump_box;
        let sums = (0..).zip(self.lumps.take::<[i32; 4]>()?).filter(|(_, sum)| sum[3] > 0);
        let streams = sums.map(|(at, [x, y, z, cells])| Stream {
            lump: low + UVec3::new(at % size.x, at / (size.x * size.z), at / size.x % size.z),
            cells: cells as u32,
            velocity: IVec3::new(x, y, z) / cells,
        });
        let blasts =
            self.blasts.take::<RecentBlast>()?.into_iter().filter(|blast| blast.radius > 0);
        Ok((streams.collect(), blasts.collect()))
    }
}
