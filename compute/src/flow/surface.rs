//! The height and the velocity of the moving liquid over each column, for other passes to read.

use super::tiles::{TILE_COLUMNS, tile_count};
use crate::{Field, Module, wgsl};

pub(super) const MODULE: Module = wgsl!("surface.wgsl");

/// Every simulation has it, with liquid or without.
pub(crate) const SURFACES: Field =
    Field::of::<u32>("flow_surfaces", |size| tile_count(size) * TILE_COLUMNS as usize).unhashed();

/// The `@if` flag of the passes that keep it.
pub(super) const WRITES_SURFACES: &str = "writes_surfaces";
