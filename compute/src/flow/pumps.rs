//! Sources that have no air above them to lift liquid into. The flow takes what they would have put
//! in as pressure, and makes the cells wherever their body has room.

use super::tiles::column_count;
use crate::{Field, Module, wgsl};

pub(super) const MODULE: Module = wgsl!("pumps.wgsl");

/// What they have asked for since the last step.
pub(super) const PUMPS: Field = Field::of::<u32>("flow_pumps", column_count).unhashed();
