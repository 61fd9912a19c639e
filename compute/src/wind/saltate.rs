//! Follows each line of the wind over the smooth surface, picks sand up and drops it, and writes each
//! column's drift.
//!
//! The flux at a place depends on all that is upwind of it, so a thread takes a whole line.

use super::DUNE_PERIOD;
use super::drift::WRITES_DRIFT;
use super::wake_dunes::LINES;
use crate::gpu::Work;
use crate::{Field, Module, Pass, wgsl, wgsl_struct};

pub(super) const PASS: Pass = Pass {
    outputs: |context| vec![INFLOW.output(context)],
    ..Pass::new(&MODULE, Work::List(LINES))
};

pub(super) const MODULE: Module = wgsl!("saltate.wgsl").enabling(&[WRITES_DRIFT]).with(|_, out| {
    out.list_reader::<u32>(LINES).structure::<Stream>().constant("DUNE_PERIOD", DUNE_PERIOD);
});

/// What blew off the downwind edge, to come back at the upwind one. After the first record, each line
/// has two, which are read and written in turn.
pub(super) const INFLOW: Field =
    Field::of::<Stream>("wind_inflow", |size| 1 + 2 * size.x.max(size.z) as usize);

wgsl_struct! {
    /// The wind near the ground, in fixed point.
    pub(super) struct Stream {
        /// The sand that it carries in a step of the dunes.
        flux: i32,
        /// The flux that it could carry over level ground, of the powder that it last passed.
        level_flux: i32,
        /// The height of its underside, which leaves the ground behind a brink.
        floor: i32,
        /// The mean slope of that, over three distances upwind.
        near_slope: i32,
        middle_slope: i32,
        far_slope: i32,
    }
}
