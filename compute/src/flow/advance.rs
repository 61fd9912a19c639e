//! One substep of the shallow-water equations. Reads each stratum's state and its neighbours' levels,
//! speeds up its windows, and writes its state after what flowed through them.
//!
//! Both ends of a window work it out, and so a substep is one dispatch with no atomics.

use super::admit_tiles::{STRATA, reads};
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const TO_NEXT: Pass = Pass {
    aliases: &[("state_before", "flow_state"), ("state_after", "next_state")],
    ..Pass::new(&MODULE, Work::List(STRATA))
};
pub(super) const BACK: Pass =
    Pass { aliases: &[("state_before", "next_state"), ("state_after", "flow_state")], ..TO_NEXT };

pub(super) const MODULE: Module = wgsl!("advance.wgsl").with(|_, out| {
    reads(out);
});
