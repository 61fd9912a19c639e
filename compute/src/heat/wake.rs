//! The passes that list heat's work: the chunks whose cells have changed, and those that are warm.

use glam::IVec4;

use super::WRITES_HEAT;
use crate::gpu::{ListShape, Share, Work};
use crate::grid::chunks_in;
use crate::{Field, Module, Pass, wgsl};

const GROUP_SIZE: u32 = 64;
const EACH_CHUNK: Work<crate::PassContext> =
    Work::Groups(|context| context.groups_for_chunks(1, GROUP_SIZE));

pub(super) const MODULE: Module = wgsl!("wake.wgsl").enabling(&[WRITES_HEAT]).with(|_, out| {
    out.list_writer::<IVec4>(STIRRED).list_writer::<IVec4>(WARM).constant("GROUP_SIZE", GROUP_SIZE);
});
pub(super) const WARMTH_MODULE: Module = wgsl!("warmth.wgsl");

/// Chunks, each with 1 in `w` if heat may be carried into it. A workgroup takes 16 by 4 rows of octants.
pub(super) const STIRRED: ListShape = ListShape { name: "stirred_chunks", share: Share::Groups(4) };
/// Chunks. A workgroup takes a layer of 8 by 8 blocks.
pub(super) const WARM: ListShape = ListShape { name: "warm_chunks", share: Share::Groups(8) };

/// For each chunk, how many more steps of conduction it is due.
pub(super) const WARMTH: Field =
    Field::of::<u32>("warmth", |size| chunks_in(size).element_product() as usize).unhashed();

pub(super) const LIST_STIRRED: Pass = Pass {
    entry: "list_stirred_chunks",
    outputs: |context| vec![context.chunk_list::<IVec4>(STIRRED)],
    ..Pass::new(&MODULE, EACH_CHUNK)
};

pub(super) const SET_AIR: Pass = Pass { entry: "set_air", ..Pass::new(&MODULE, Work::ONE_GROUP) };

pub(super) const LIST_WARM: Pass = Pass {
    entry: "list_warm_chunks",
    outputs: |context| vec![context.chunk_list::<IVec4>(WARM), WARMTH.output(context)],
    ..Pass::new(&MODULE, EACH_CHUNK)
};
