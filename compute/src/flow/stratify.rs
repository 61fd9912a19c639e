//! Reads the strata of each gap that has several liquids, and amends their levels: each lies on the
//! heavier ones, carries the lighter ones, and shares the gap's pressure.
//!
//! It is a pass of its own so that one liquid does not pay for it.

use super::link_strata::LAYERED;
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass =
    Pass { aliases: &[("state", "flow_state")], ..Pass::new(&MODULE, Work::List(LAYERED)) };
pub(super) const NEXT: Pass = Pass { aliases: &[("state", "next_state")], ..PASS };

pub(super) const MODULE: Module = wgsl!("stratify.wgsl").with(|_, out| {
    out.list_reader::<u32>(LAYERED);
});
