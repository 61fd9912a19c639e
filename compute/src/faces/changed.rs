//! The first pass. Reads each chunk's changes, ages the chunks that have none, and lists the rest.

use super::pool::STATE;
use super::survey::Contents;
use super::{FOR_EACH_CHUNK, GROUP_SIZE};
use crate::gpu::{ListShape, Output, Pass, Share, WgslStruct};
use crate::grid::{CHANGES, READ_CELLS};
use crate::{Part, Shader, wgsl, wgsl_constants};

pub(super) const PASS: Pass = Pass {
    outputs: |shop| vec![Output::chunk_list::<u32>(shop, CHANGED)],
    ..Pass::new(&SHADER, FOR_EACH_CHUNK)
};

const SHADER: Shader = Shader {
    label: "list changed chunks",
    parts: &[
        READ_CELLS,
        CHANGES,
        STATE,
        Part::Struct(Contents::layout),
        Part::Generated(|| CHANGED.writer::<u32>()),
        wgsl_constants!(GROUP_SIZE: u32 = GROUP_SIZE),
        wgsl!("changed.wgsl"),
    ],
};

pub(super) const CHANGED: ListShape = ListShape { name: "changed_chunks", share: Share::Groups(1) };
