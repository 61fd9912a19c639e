//! Joins the runs that are beside an anchor to the ground.

use super::records::{EDGES, pass};
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("join_anchors.wgsl").with(|_, out| {
    out.list_reader::<u32>(EDGES);
});

pub(super) const PASS: Pass = pass(&MODULE, "main", Work::List(EDGES));
