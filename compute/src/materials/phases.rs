//! The row masks of the cells that move in each way.

use super::{MaterialState, Phase};
use crate::{Module, wgsl};

type Test = fn(&MaterialState) -> bool;

const TESTS: [(&str, Test); 9] = [
    ("is_gas", |form| form.traits.phase == Phase::Gas),
    ("is_liquid", |form| form.traits.phase == Phase::Liquid),
    ("is_powder", |form| form.traits.phase == Phase::Powder),
    ("is_fluid", |form| form.traits.phase.is_fluid()),
    ("is_mobile", |form| form.traits.phase != Phase::Solid),
    ("falls", |form| form.traits.phase.falls()),
    ("floats", |form| form.traits.phase.falls() && form.traits.fall_speed.is_some()),
    ("slides", |form| form.traits.slides()),
    ("drifts", |form| form.is_other_gas() && form.traits.drifts),
];

pub(super) const MODULE: Module = wgsl!("phases.wgsl").with(|context, out| {
    out.code(TESTS.map(|(name, test)| context.predicate(name, test)).concat());
});
