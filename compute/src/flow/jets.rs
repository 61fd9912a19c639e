//! What the three passes over the lips share.

use crate::{Module, wgsl};

pub(super) const MODULE: Module = wgsl!("jets.wgsl").with(|_, out| {
    out.constant("CLAIM_SLOTS", CLAIM_SLOTS);
});

/// Part of the rules, since cells that share a slot compete.
pub(super) const CLAIM_SLOTS: u32 = 1 << 18;
