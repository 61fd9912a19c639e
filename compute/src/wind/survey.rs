//! The survey. Looks down on each tile that has changed, and writes the ground of its columns, and
//! the lowest threshold that lies open in it.

use super::wake_wind::TILES;
use crate::gpu::{Output, Work};
use crate::grid::tile_count;
use crate::{Module, Pass, PassContext, wgsl};

pub(super) const PASS: Pass = Pass { outputs, ..Pass::new(&MODULE, Work::List(TILES)) };

pub(super) const MODULE: Module = wgsl!("survey.wgsl").with(|_, out| {
    out.list_reader::<u32>(TILES);
});

fn outputs(context: &PassContext) -> Vec<Output> {
    let PassContext { gpu, grid, .. } = context;
    vec![
        Output::Kept("wind_ground", gpu.storage::<u32>("wind ground", grid.column_count())),
        Output::Kept(
            "tile_thresholds",
            gpu.storage::<u32>("tile thresholds", tile_count(grid.size())),
        ),
    ]
}
