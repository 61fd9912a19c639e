//! Reads the phases of flowing tiles and the last step's state. Writes each gap's strata, and the
//! state that they inherit from the gap that was there.

use super::admit_tiles::FLOWING;
use super::tiles::Visit;
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass::new(&MODULE, Work::List(FLOWING));

pub(super) const MODULE: Module = wgsl!("find_strata.wgsl").with(|_, out| {
    out.list_reader::<Visit>(FLOWING);
});
