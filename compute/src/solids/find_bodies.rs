//! Follows each piece down to what it rests on, and numbers the bodies.

use super::records::{EACH_RUN, IF_DUE, TOUCHED, pass};
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("find_bodies.wgsl").with(|_, out| {
    out.list_reader::<u32>(TOUCHED);
});

pub(super) const JOIN_STACKS: Pass = pass(&MODULE, "join_stacks", Work::List(TOUCHED));
pub(super) const NOMINATE: Pass = pass(&MODULE, "nominate_bodies", EACH_RUN);
pub(super) const NUMBER: Pass = pass(&MODULE, "number_bodies", IF_DUE);
