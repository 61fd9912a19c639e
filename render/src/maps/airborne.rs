//! The passes that list the airborne cells. They read the masks, the falling speeds and the flyers, and
//! write the list and the arguments of its draw.
//!
//! It is in the order of the chunks, whichever thread runs first, since it is blended.

use glam::UVec4;
use zandbak_compute::gpu::{Output, Tuning, Work};
use zandbak_compute::{Module, Pass, PassContext, READS_FLYERS, wgsl};

use super::{dirty, draw_arguments};

pub(crate) const SUM: Pass =
    Pass { entry: "count_airborne", outputs, ..Pass::new(&MODULE, Work::ONE_GROUP) };
/// A chunk with any is restless, and so always dirty.
pub(crate) const LIST: Pass =
    Pass { entry: "list_airborne", ..Pass::new(&MODULE, Work::List(dirty::CHUNKS)) };
/// Its dispatch follows the draw's arguments.
pub(crate) const AIM: Pass = Pass {
    entry: "aim_airborne",
    ..Pass::new(&MODULE, Work::Indirect("airborne_draw", size_of::<UVec4>() as u64))
};

pub(super) const MODULE: Module =
    wgsl!("airborne.wgsl").enabling(&[READS_FLYERS]).with(|context, out| {
        out.constant("MOST_LISTED", most_listed(context));
    });

/// Past this many, only every second is drawn, or every third, and so on.
fn most_listed(context: &PassContext) -> u32 {
    if context.tuning == Tuning::Cpu { 1 << 16 } else { 1 << 19 }
}

fn outputs(context: &PassContext) -> Vec<Output> {
    let PassContext { gpu, grid, .. } = context;
    let listed = gpu.storage::<UVec4>("airborne cells", 1 + most_listed(context) as usize);
    vec![
        Output::Kept("airborne", listed),
        Output::Kept("airborne_before", gpu.storage::<u32>("airborne before", grid.chunk_count())),
        draw_arguments(context, "airborne_draw"),
    ]
}
