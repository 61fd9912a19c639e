//! The height and the velocity of the moving liquid over each column, for other passes to read.

use super::tiles::column_count;
use crate::{Field, Module, wgsl};

pub(super) const MODULE: Module = wgsl!("surface.wgsl");

pub(super) const SURFACES: Field = Field::of::<u32>("flow_surfaces", column_count).unhashed();

/// The `@if` flag of the passes that keep it.
pub(super) const WRITES_SURFACES: &str = "writes_surfaces";
