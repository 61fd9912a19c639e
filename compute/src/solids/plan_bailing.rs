//! Finds an outlet for each column of liquid that a sinking body has got on it.

use glam::UVec2;

use super::records::{WET, pass};
use crate::gpu::{ListShape, Output, Work};
use crate::{Module, Pass, WorkList, wgsl, wgsl_struct};

wgsl_struct! {
    /// Some cells of liquid that are to be bailed on this tick.
    pub struct Bucket {
        /// The numbers of the highest of them, and of the cell over the surface that they go to.
        ends: UVec2,
        /// For each end, the last that came to the same queue. Ends are numbered from 1.
        links: UVec2,
        id: u32,
        count: i32,
        /// How many cells of gas there are from that cell up.
        room: i32,
        padding: u32,
    }
}

pub(super) const BUCKETS: ListShape = ListShape { name: "buckets", ..WET };
const MOST_BUCKETS: usize = 1 << 15;

pub(super) const MODULE: Module = wgsl!("plan_bailing.wgsl").with(|_, out| {
    out.list_reader::<UVec2>(WET).list_writer::<Bucket>(BUCKETS);
    out.constant("MOST_BUCKETS", MOST_BUCKETS as u32);
});

pub(super) const PASS: Pass = Pass {
    outputs: |context| {
        vec![Output::List(WorkList::new::<Bucket>(&context.gpu, BUCKETS, MOST_BUCKETS))]
    },
    ..pass(&MODULE, "main", Work::List(WET))
};
