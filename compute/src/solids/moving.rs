//! The passes that move bodies. Only `steer` runs unless one is about to move.

use super::records::{self, Dispatch, ONE_GROUP, pass};
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, Phase, Task, wgsl};

pub(super) const PASSES: &[Task] = &[
    Task::Run(&STEERING),
    Task::If(
        |context| context.may_hold(|state| state.traits.phase == Phase::Liquid),
        &[
            Task::Run(&pass(&BAIL, "plan_bailing", Dispatch::Bailers.work())),
            Task::Run(&pass(&BAIL, "main", Dispatch::Bailers.work())),
        ],
    ),
    Task::Run(&PROBING),
    Task::Run(&pass(&SHIFT, "main", Dispatch::Cells.work())),
];

pub(super) const STEERING: Pass =
    Pass { outputs: records::claims, ..pass(&STEER, "main", ONE_GROUP) };
pub(super) const PROBING: Pass = pass(&PROBE, "main", Dispatch::Cells.work());

pub(super) const STEER: Module = wgsl!("steer.wgsl");
const BAIL: Module = wgsl!("bail.wgsl").enabling(&[WRITES_CELLS]);
const PROBE: Module = wgsl!("probe.wgsl");
const SHIFT: Module = wgsl!("shift.wgsl").enabling(&[WRITES_CELLS]);

pub(crate) const MODULES: &[Module] = &[STEER, BAIL, PROBE, SHIFT];
