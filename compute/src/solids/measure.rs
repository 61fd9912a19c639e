//! Adds up each body's mass and extent.

use super::records::{CONTACTS, EACH_RUN, pass};
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("measure.wgsl").with(|_, out| {
    out.list_writer::<u32>(CONTACTS);
});

pub(super) const PASS: Pass = pass(&MODULE, "main", EACH_RUN);
