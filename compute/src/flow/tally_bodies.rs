//! Reads each stratum's state. Writes the cells that it asks for, and adds it to its body's totals.

use super::admit_tiles::{RUNS, reads};
use super::bodies::{BODIES, Bid};
use super::strata::for_each_stratum;
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass {
    outputs: |context| vec![for_each_stratum::<Bid>(context, "bids")],
    aliases: BODIES,
    ..Pass::new(&MODULE, Work::List(RUNS))
};

pub(super) const MODULE: Module = wgsl!("tally_bodies.wgsl").with(|_, out| {
    reads(out, RUNS);
});
