//! The pass that lists gases and lamps. Reads every chunk's summary, and writes the lists of the
//! chunks that hold gas and of those that glow, so that no later pass has to search for them.

use wgpu::BufferUsages;
use zandbak_compute::gpu::{ListShape, Output, Share};
use zandbak_compute::{Module, Pass, PassContext, wgsl};

use super::volumes::blocks_in_chunk;
use super::{FOR_EACH_CHUNK, GROUP_SIZE, gas_block};

pub(crate) const PASS: Pass =
    Pass { entry: "list_gases_and_lamps", outputs, ..Pass::new(&MODULE, FOR_EACH_CHUNK) };

pub(super) const MODULE: Module = wgsl!("lists.wgsl").with(|_, out| {
    out.list_writer::<u32>(GASSY_CHUNKS)
        .list_writer::<u32>(LAMPS)
        .constant("GROUP_SIZE", GROUP_SIZE);
});

/// The chunks that hold gas, or did a frame ago.
pub(super) const GASSY_CHUNKS: ListShape =
    ListShape { name: "gassy_chunks", share: Share::Groups(1) };
pub(super) const LAMPS: ListShape = ListShape { name: "lamps", share: Share::Groups(1) };

fn outputs(context: &PassContext) -> Vec<Output> {
    let share = Share::Groups(blocks_in_chunk(gas_block(&context.grid)) / GROUP_SIZE);
    let bytes = size_of::<wgpu::util::DrawIndirectArgs>() as u64;
    let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT;
    vec![
        context.chunk_list::<u32>(ListShape { share, ..GASSY_CHUNKS }),
        context.chunk_list::<u32>(LAMPS),
        Output::Scratch("gas_boxes", context.gpu.buffer("gas boxes", "vec4u".into(), bytes, usage)),
    ]
}
