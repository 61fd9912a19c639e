//! The survey. Reads each changed chunk's cells once, and boils them down to a bit a cell and a
//! summary, from which the later passes skip most chunks, and most of each of the rest.

use std::mem::offset_of;

use bytemuck::Zeroable;
use glam::UVec3;

use super::{LAYERS, Layer};
use crate::gpu::{ListShape, Share, WgslStruct, Workshop};
use crate::grid::{CHANGES, CHUNK_ROWS, READ_CELLS};
use crate::materials::OUTSIDE;
use crate::{
    Commands, GpuError, Kernel, Materials, Part, Shader, WorkList, wgsl, wgsl_constants,
    wgsl_struct,
};

pub(super) const LIST_SHADER: Shader = Shader {
    label: "list changed chunks",
    parts: &[
        READ_CELLS,
        CHANGES,
        super::pool::STATE,
        Part::Struct(Contents::layout),
        Part::Generated(|| CHANGED.writer::<u32>()),
        wgsl_constants!(GROUP_SIZE: u32 = super::GROUP_SIZE),
        wgsl!("changed.wgsl"),
    ],
};

pub(super) const SHADER: Shader = Shader {
    label: "survey faces",
    parts: &[
        READ_CELLS,
        LAYERS,
        Part::ForMaterials(may_have_faces),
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

const CHANGED: ListShape = ListShape { name: "changed_chunks", share: Share::Groups(1) };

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

impl Contents {
    /// Room for `chunks`, and then the outside.
    pub fn blank(chunks: usize) -> Vec<Self> {
        vec![Self { gas: UVec3::MAX, ..Self::zeroed() }; chunks + 1]
    }
}

/// The row mask of the cells whose top four bits are those of some cell that has faces.
fn may_have_faces(materials: &Materials) -> String {
    let faced = materials.codes_where(|form| Layer::of(form, materials).is_some());
    let alike = faced.iter().chain([OUTSIDE]).flat_map(|code| code & 0xf0..=code | 0x0f);
    materials.predicate_of("may_have_faces", alike.collect())
}

fn words(bytes: usize) -> u32 {
    (bytes / size_of::<u32>()) as u32
}

pub(super) struct Survey {
    pub changed: WorkList,
    list: Kernel,
    read: Kernel,
    chunk_groups: [u32; 3],
}

impl Survey {
    pub fn new(shop: &Workshop) -> Result<Self, GpuError> {
        let changed = WorkList::new::<u32>(&shop.gpu, CHANGED, shop.grid.chunk_count());
        let list = shop.kernel(&LIST_SHADER, "main", &[changed.binding()])?;
        // Each thread reports with atomics, which a CPU would rather have few of.
        let threads = [("THREADS", if shop.gpu.is_software() { 8.0 } else { 32.0 })];
        let read = shop.tuned_kernel(&SHADER, "main", &threads, &[changed.binding()])?;
        Ok(Self { changed, list, read, chunk_groups: super::groups(shop.grid.chunk_count()) })
    }

    pub fn run(&self, commands: &mut Commands) {
        self.changed.clear(commands);
        self.list.dispatch(commands, self.chunk_groups);
        self.read.dispatch_over(commands, &self.changed);
    }
}
