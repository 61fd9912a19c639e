//! Reads each stratum's state. Writes the cells that it asks for, and adds it to its body's totals.

use super::admit_tiles::{RUNS, STRATA, reads};
use super::bodies::BODIES;
use crate::{Module, Pass, WorkList, wgsl};

pub(super) const PASS: Pass =
    Pass { aliases: &[BODIES[0], (WorkList::WORK, STRATA.name)], ..Pass::new(&MODULE, RUNS) };

pub(super) const MODULE: Module = wgsl!("tally_bodies.wgsl").with(|_, out| {
    reads(out);
});
