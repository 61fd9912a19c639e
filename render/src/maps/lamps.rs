//! The pass that maps the light of what glows. Reads the summaries of the listed lamps, and writes the
//! light and its direction in each block, so that a pixel pays the same for one fire as for a hundred.

use zandbak_compute::gpu::Work;
use zandbak_compute::{Module, Pass, PassContext, wgsl};

use super::lists::LAMPS;
use super::volumes::blocks_in_chunk;
use super::{GROUP_SIZE, lamp_block};

pub(crate) const PASS: Pass =
    Pass { entry: "map_lamplight", ..Pass::new(&MODULE, Work::Groups(groups)) };

pub(super) const MODULE: Module = wgsl!("lamps.wgsl").with(|_, out| {
    out.list_reader::<u32>(LAMPS).constant("GROUP_SIZE", GROUP_SIZE);
});

fn groups(context: &PassContext) -> [u32; 3] {
    context.groups_for_chunks(blocks_in_chunk(lamp_block(&context.grid)), GROUP_SIZE)
}
