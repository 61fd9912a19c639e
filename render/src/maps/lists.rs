//! The pass that looks for gases and lamps. Reads every chunk's summary, and writes the list of the
//! chunks that hold gas, and whether the light of what glows must be spread again.

use glam::UVec4;
use zandbak_compute::gpu::{ListShape, Output, Share, Work};
use zandbak_compute::{Module, Pass, PassContext, wgsl};

use super::volumes::blocks_in_chunk;
use super::{FOR_EACH_CHUNK, GROUP_SIZE, gas_block};
use crate::pass::arguments;

pub(crate) const PASS: Pass =
    Pass { entry: "list_gases_and_lamps", outputs, ..Pass::new(&MODULE, FOR_EACH_CHUNK) };

pub(super) const MODULE: Module = wgsl!("lists.wgsl").with(|_, out| {
    out.list_writer::<u32>(GASSY_CHUNKS).constant("GROUP_SIZE", GROUP_SIZE);
});

/// The chunks that hold gas, or did a frame ago.
pub(super) const GASSY_CHUNKS: ListShape =
    ListShape { name: "gassy_chunks", share: Share::Groups(1) };
/// A thread for each light probe, or none if nothing glows or no cell has changed.
pub(super) const FOR_EACH_PROBE: Work<PassContext> = Work::Indirect("probe_groups", 0);

fn outputs(context: &PassContext) -> Vec<Output> {
    let share = Share::Groups(blocks_in_chunk(gas_block(&context.grid)) / GROUP_SIZE);
    let arguments = |name: &'static str| {
        Output::Scratch(name, arguments::<UVec4>(&context.gpu, &name.replace('_', " "), 1))
    };
    let gassy_chunks = context.chunk_list::<u32>(ListShape { share, ..GASSY_CHUNKS });
    vec![gassy_chunks, arguments("gas_boxes"), arguments("probe_groups")]
}
