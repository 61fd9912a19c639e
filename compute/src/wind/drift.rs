//! What the dunes keep for each column from one step to the next.

use crate::{Field, Module, wgsl};

pub(super) const MODULE: Module = wgsl!("drift.wgsl");

pub(super) const DRIFT: Field = Field::of::<u32>("wind_drift", |size| (size.x * size.z) as usize);

/// The `@if` flag of the passes that keep it.
pub(super) const WRITES_DRIFT: &str = "writes_drift";
