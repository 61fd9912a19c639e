//! Reads each stratum's bid and its body's totals. Writes the cells that it is dealt, takes them off
//! its `extra`, counts it down towards rest, and calls the tiles that the next step needs.

use super::admit_tiles::{STRATA, reads};
use super::bodies::BODIES;
use super::surface::WRITES_SURFACES;
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass { aliases: BODIES, ..Pass::new(&MODULE, Work::List(STRATA)) };

pub(super) const MODULE: Module =
    wgsl!("settle.wgsl").enabling(&[WRITES_SURFACES]).with(|_, out| {
        reads(out);
    });
