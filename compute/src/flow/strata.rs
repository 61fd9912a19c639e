//! The records of a stratum. Only tiles that are flowing have any, so still liquid costs nothing.

use glam::{IVec4, UVec2, UVec4};

use super::room::MOST_STRATA;
use crate::{Field, Module, wgsl, wgsl_struct};

pub(super) const MODULE: Module = wgsl!("strata.wgsl").with(|_, out| {
    out.structure::<Stratum>()
        .structure::<Level>()
        .structure::<Motion>()
        .structure::<StratumState>();
    out.constant("STEP_TICKS", STEP_TICKS as i32).constant("SUBSTEPS", SUBSTEPS as i32);
    out.constant("RUN", 8_u32).constant("RUN_GROUP", 64_u32);
});

/// The state of every stratum, as the last step left it.
pub(super) const STATE: Field =
    Field::of::<StratumState>("flow_state", |_| MOST_STRATA as usize).counted();

/// The flow takes a step on one tick in so many. Finding the strata and dealing their cells is half of
/// its cost, and is no dearer for a longer step.
pub(crate) const STEP_TICKS: u32 = 2;
/// Substeps of the equations for each tick. A step's are even, so that the state ends where it began.
pub(super) const SUBSTEPS: u32 = 4;

wgsl_struct! {
    /// What holds for a whole step. A field with two names is a `pair`.
    pub(super) struct Stratum {
        /// The range of the strata that it has windows to, on each side.
        links: UVec4,
        /// The height of what is under it, and its own cells.
        base_and_cells: u32,
        /// The cells of its gap that the stack leaves free, and the head for each cell of overfill.
        vacancy_and_stiffness: u32,
        /// The weight of the powder on top, as a depth of this liquid.
        load: i32,
        viscosity: i32,
        /// Its `x` and `z`.
        column: u32,
        /// The stack's `top` and `liquid_top`.
        tops: u32,
        /// The stored code for a cell that it gains.
        code: u32,
        /// How many it could gain, and after `settle` how many it does.
        gain: i32,
        rank_and_floor: u32,
        /// Its place among the strata of its gap, from the heaviest, and their number.
        layer_and_layers: u32,
        /// From one of those to the next.
        stride: u32,
        /// Its liquid's density, and flags.
        density_and_traits: u32,
    }
}

wgsl_struct! {
    /// What a stratum's neighbours see of it. Heights are in fixed point.
    struct Level {
        /// Its gap's floor and roof, in cells.
        span: u32,
        /// Its smooth underside and surface.
        base: i32,
        top: i32,
        /// How high its pressure would lift it.
        head: i32,
        /// The share of its speed that it keeps in a substep, and its flags.
        slip_and_flags: u32,
        /// Along `x` and `z`.
        velocity: u32,
        /// For each axis, the mean speed and the volume of what came in.
        carried: UVec2,
    }
}

wgsl_struct! {
    /// The rest of its state.
    struct Motion {
        /// Outwards, through the lowest window on each side.
        speeds: IVec4,
        /// Its smooth depth, less its cells. So whatever else moves a cell moves the depth too.
        extra: i32,
        /// What it gained in the last substep.
        net: i32,
        status: u32,
        /// The highest open surface of its body, over its `FALL_STEPS`.
        feed: i32,
    }
}

wgsl_struct! {
    pub(super) struct StratumState {
        level: Level,
        motion: Motion,
    }
}
