//! The summarize pass. Reads each changed chunk's cells once, and boils them down to a bit a cell and a
//! summary, from which the later passes skip most chunks, and most of each of the rest.

use std::mem::offset_of;

use bytemuck::Zeroable;
use glam::UVec3;

use super::changed::CHANGED;
use crate::gpu::{Output, Work};
use crate::grid::CHUNK_ROWS;
use crate::{Module, Pass, PassContext, wgsl, wgsl_struct};

pub(super) const PASS: Pass =
    Pass { entry: "summarize_chunks", outputs, ..Pass::new(&MODULE, Work::List(CHANGED)) };

pub(super) const MODULE: Module = wgsl!("summarize.wgsl").with(|context, out| {
    out.list_reader::<u32>(CHANGED)
        // Each thread reports with atomics, which a CPU would rather have few of.
        .constant("THREADS", context.tuning.lanes())
        .constant("CONTENTS_WORDS", words(size_of::<Contents>()))
        .constant("OPAQUE_FIELD", words(offset_of!(Contents, opaque)))
        .constant("WAS_OPAQUE_FIELD", words(offset_of!(Contents, was_opaque)))
        .constant("CLEAR_FIELD", words(offset_of!(Contents, clear)))
        .constant("CLASSES_FIELD", words(offset_of!(Contents, clear_classes)))
        .constant("GAS_FIELD", words(offset_of!(Contents, gas)));
});

pub(super) const MASKS: Module = wgsl!("masks.wgsl").with(|_, out| {
    out.constant("MASK_WORDS", MASK_WORDS as u32).constant("TRANSPOSED_MASKS", CHUNK_ROWS as u32);
});

pub(super) const CANDIDATES: Module = wgsl!("candidates.wgsl").with(|_, out| {
    out.structure::<Contents>();
});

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
        // The `class_summary` of those cells.
        clear_classes: u32,
        // Those with a cell of neither: a gas, or the outside.
        gas: UVec3,
        padding: u32,
    }
}

fn outputs(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    // One more chunk, which stays all gas, stands for the outside.
    let blank = vec![Contents { gas: UVec3::MAX, ..Contents::zeroed() }; grid.chunk_count() + 1];
    vec![Output::Kept("contents", gpu.storage_from("chunk contents", &blank))]
}

fn words(bytes: usize) -> u32 {
    (bytes / size_of::<u32>()) as u32
}
