//! Reads the phases of stirred tiles. Numbers their gaps, and finds which columns have changed.

use glam::UVec4;

use super::surface::WRITES_SURFACES;
use super::tiles::COLUMNS;
use super::transpose_phases::WRITES_PHASES;
use super::wake_tiles::STIRRED;
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass {
    outputs: |context| vec![COLUMNS.output(context)],
    ..Pass::new(&MODULE, Work::List(STIRRED))
};

pub(super) const MODULE: Module =
    wgsl!("count_gaps.wgsl").enabling(&[WRITES_PHASES, WRITES_SURFACES]).with(|_, out| {
        out.list_reader::<UVec4>(STIRRED);
    });
