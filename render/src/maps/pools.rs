//! The pool passes: a smooth surface through the top of the highest liquid in each column.
//!
//! The first reads the masks and the flow's own smooth depth, in every tile that holds liquid. Where
//! that has changed, the second blurs it into maps of height, coverage, foam, slope and velocity.

use glam::{IVec2, Vec3Swizzles};
use wgpu::TextureFormat::{self, Rgba16Float};
use zandbak_compute::gpu::{ListShape, Output, Share, Work};
use zandbak_compute::grid::CHUNK_SIDE;
use zandbak_compute::{Module, Pass, PassContext, wgsl, wgsl_struct};

use super::lists::WET_TILES;
use super::tile_list;

pub(crate) const FIND: Pass =
    Pass { entry: "find_pools", outputs, ..Pass::new(&MODULE, Work::List(WET_TILES)) };
pub(crate) const STIR: Pass =
    Pass { entry: "list_stirred_tiles", ..Pass::new(&MODULE, Work::Groups(for_each_tile)) };
pub(crate) const MAP: Pass = Pass { entry: "map_pools", ..Pass::new(&MAPPER, Work::List(STIRRED)) };

pub(super) const MODULE: Module = wgsl!("find_pools.wgsl").with(|_, out| {
    out.structure::<PoolColumn>().list_reader::<IVec2>(WET_TILES).list_writer::<IVec2>(STIRRED);
});
pub(super) const MAPPER: Module = wgsl!("map_pools.wgsl").with(|_, out| {
    out.list_reader::<IVec2>(STIRRED);
});

/// The height in two parts, the coverage and the foam; and the slope, and the velocity in cells a second.
pub(super) const MAPS: [(&str, TextureFormat); 2] =
    [("pool_levels", Rgba16Float), ("pool_currents", Rgba16Float)];

const STIRRED: ListShape = ListShape { name: "stirred_tiles", share: Share::Groups(CHUNK_SIDE) };

wgsl_struct! {
    struct PoolColumn {
        /// Of its see-through liquid, or 0 with none.
        height: f32,
        /// Along `x` and `z`, as two shares of `FASTEST_CURRENT`. An opaque liquid has one too.
        velocity: u32,
        /// How much is falling into it, from 0 to 1.
        struck: f32,
    }
}

fn for_each_tile(context: &PassContext) -> [u32; 3] {
    let tiles = context.grid.chunks().xz();
    [tiles.x.div_ceil(8), tiles.y.div_ceil(8), 1]
}

fn outputs(context: &PassContext) -> Vec<Output> {
    let places = context.grid.size().xz().element_product() as usize;
    let columns = Output::Kept("pools", context.gpu.storage::<PoolColumn>("pool columns", places));
    tile_list(context, STIRRED, "is_stirred").into_iter().chain([columns]).collect()
}
