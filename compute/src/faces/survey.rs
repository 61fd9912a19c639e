//! The survey. Reads each changed chunk's cells once, and boils them down to a bit a cell and a
//! summary, from which the later passes skip most chunks, and most of each of the rest.

use std::mem::offset_of;

use bytemuck::Zeroable;
use glam::UVec3;

use super::LAYERS;
use super::changed::CHANGED;
use crate::gpu::{Output, Pass, WgslStruct, Work, Workshop};
use crate::grid::{CHUNK_ROWS, READ_CELLS};
use crate::{Part, Shader, wgsl, wgsl_constants, wgsl_struct};

pub(super) const PASS: Pass = Pass {
    // Each thread reports with atomics, which a CPU would rather have few of.
    constants: |shop| vec![("THREADS", shop.gpu.tuning().lanes().into())],
    outputs,
    ..Pass::new(&SHADER, Work::List(CHANGED))
};

const SHADER: Shader = Shader {
    label: "survey faces",
    parts: &[
        READ_CELLS,
        LAYERS,
        MASK_SIZES,
        Part::Generated(|| CHANGED.reader::<u32>()),
        wgsl_constants!(
            CONTENTS_WORDS: u32 = words(size_of::<Contents>()),
            OPAQUE_FIELD: u32 = words(offset_of!(Contents, opaque)),
            WAS_OPAQUE_FIELD: u32 = words(offset_of!(Contents, was_opaque)),
            CLEAR_FIELD: u32 = words(offset_of!(Contents, clear)),
            CLASSES_FIELD: u32 = words(offset_of!(Contents, clear_classes)),
            GAS_FIELD: u32 = words(offset_of!(Contents, gas)),
        ),
        wgsl!("survey.wgsl"),
    ],
};

pub(super) const MASK_SIZES: Part =
    wgsl_constants!(MASK_WORDS: u32 = MASK_WORDS as u32, TURNED_MASKS: u32 = CHUNK_ROWS as u32);

/// `contents`, and what it says of where a chunk may have faces.
pub(super) const CANDIDATES: Part =
    Part::All(&[super::SIDES, Part::Struct(Contents::layout), wgsl!("candidates.wgsl")]);

/// Words of [`super::Faces::masks`] for each chunk.
pub(super) const MASK_WORDS: usize = 2 * CHUNK_ROWS;

wgsl_struct! {
    /// For each axis, a bit for each of a chunk's 32 slices across it.
    pub(super) struct Contents {
        // The slices with an opaque cell.
        opaque: UVec3,
        // Not 0 if there was one before the latest change. If there was not, the masks are zeros.
        was_opaque: u32,
        // Those with a cell of the clear layer.
        clear: UVec3,
        // The bits that are set in some clear cell's class, and 256 times those that are not in some.
        clear_classes: u32,
        // Those with a cell of neither: a gas, or the outside.
        gas: UVec3,
        padding: u32,
    }
}

fn outputs(Workshop { gpu, grid, .. }: &Workshop) -> Vec<Output> {
    // One more chunk, which stays all gas, stands for the outside.
    let blank = vec![Contents { gas: UVec3::MAX, ..Contents::zeroed() }; grid.chunk_count() + 1];
    vec![Output::Kept("contents", gpu.storage_from("chunk contents", &blank))]
}

fn words(bytes: usize) -> u32 {
    (bytes / size_of::<u32>()) as u32
}
