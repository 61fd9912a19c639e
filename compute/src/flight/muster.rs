//! The muster pass. Takes the count of flyers for the passes that follow, and empties the list for
//! them to fill again. If this tick's launches overflowed it, they are all called off.

use super::aim::Roll;
use crate::gpu::{Output, Work};
use crate::{Module, Pass, PassContext, wgsl};

pub(super) const MODULE: Module = wgsl!("muster.wgsl").with(|context, out| {
    out.structure::<Roll>().constant("THREADS", 8 * context.tuning.lanes());
});

pub(super) const PASS: Pass = Pass { outputs, ..Pass::new(&MODULE, Work::ONE_GROUP) };

fn outputs(PassContext { gpu, .. }: &PassContext) -> Vec<Output> {
    vec![Output::Kept("flight_roll", gpu.indirect::<Roll>("flight roll"))]
}
