//! The row masks of the cells that move in each way.

use super::{MaterialState, Phase, Pile};
use crate::{Module, wgsl};

type Test = fn(&MaterialState) -> bool;

const TESTS: [(&str, Test); 10] = [
    ("is_gas", |form| form.traits.phase == Phase::Gas),
    ("is_liquid", |form| form.traits.phase == Phase::Liquid),
    ("is_powder", |form| form.traits.phase == Phase::Powder),
    ("is_fluid", |form| form.traits.phase.is_fluid()),
    ("is_mobile", |form| form.traits.phase != Phase::Solid),
    ("falls", |form| form.traits.phase.falls()),
    ("floats", |form| form.traits.phase.falls() && form.traits.fall_speed.is_some()),
    ("is_steep", |form| form.traits.phase == Phase::Powder && form.traits.pile == Pile::Steep),
    ("stacks", |form| form.traits.phase == Phase::Powder && form.traits.pile == Pile::Stack),
    ("drifts", |form| form.is_other_gas() && form.traits.drifts),
];

pub(super) const MODULE: Module = wgsl!("phases.wgsl").with(|context, out| {
    out.code(TESTS.map(|(name, test)| context.predicate(name, test)).concat());
});
