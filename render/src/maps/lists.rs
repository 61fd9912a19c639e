//! The pass that looks for what needs a pass. Reads every chunk's summary, and lists the chunks that hold
//! gas or anything see-through, the tiles that hold liquid, and whether lamplight must be spread again.

use glam::IVec2;
use zandbak_compute::gpu::{ListShape, Output, Share, Work};
use zandbak_compute::grid::CHUNK_SIDE;
use zandbak_compute::{Module, Pass, PassContext, wgsl};

use super::volumes::blocks_in_chunk;
use super::{FOR_EACH_CHUNK, GROUP_SIZE, draw_arguments, gas_block, tile_list};

pub(crate) const PASS: Pass =
    Pass { entry: "list_contents", outputs, ..Pass::new(&MODULE, FOR_EACH_CHUNK) };

pub(super) const MODULE: Module = wgsl!("lists.wgsl").with(|_, out| {
    out.list_writer::<u32>(GASSY_CHUNKS).list_writer::<u32>(CLEAR_CHUNKS);
    out.list_writer::<IVec2>(WET_TILES).constant("GROUP_SIZE", GROUP_SIZE);
});

/// The chunks that hold gas, or did a frame ago.
pub(super) const GASSY_CHUNKS: ListShape =
    ListShape { name: "gassy_chunks", share: Share::Groups(1) };
pub(crate) const CLEAR_CHUNKS: ListShape =
    ListShape { name: "clear_chunks", share: Share::Groups(1) };
/// The tiles that hold liquid, or did a frame ago.
pub(super) const WET_TILES: ListShape =
    ListShape { name: "wet_tiles", share: Share::Groups(CHUNK_SIDE) };
/// A thread for each light probe, or none if nothing glows or no cell has changed.
pub(super) const FOR_EACH_PROBE: Work<PassContext> = Work::Indirect("probe_groups", 0);

fn outputs(context: &PassContext) -> Vec<Output> {
    let share = Share::Groups(blocks_in_chunk(gas_block(&context.grid)) / GROUP_SIZE);
    let lists = [ListShape { share, ..GASSY_CHUNKS }, CLEAR_CHUNKS];
    let lists = lists.map(|list| context.chunk_list::<u32>(list));
    let arguments = ["chunk_boxes", "probe_groups"].map(|name| draw_arguments(context, name));
    [lists, arguments, tile_list(context, WET_TILES, "listed_wet_tiles")]
        .into_iter()
        .flatten()
        .collect()
}
