//! Reads the triggers that were picked, sets off their blasts, and changes and throws their cells.
//! No two have a cell in common.

use super::pick_triggers::{PICKS, Picks};
use crate::gpu::Work;
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

/// It comes first, since a trigger is found by the code that its cell had.
pub(super) const CHARGE_BLASTS: Pass =
    Pass { entry: "charge_triggered_blasts", ..Pass::new(&MODULE, Work::List(PICKS)) };
pub(super) const CHANGE_CELLS: Pass =
    Pass { entry: "change_triggered_cells", ..Pass::new(&MODULE, Work::List(PICKS)) };

pub(super) const MODULE: Module =
    wgsl!("fire_triggers.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
        out.list_reader::<Picks>(PICKS);
    });
