//! The edit pass. Reads patches, and writes the rows that they cover.
//!
//! The host cuts every shape into patches of one row, so this one small kernel serves brushes,
//! sources, drains and stamps, and its cost follows the cells that they cover.

use std::ops::Range;

use glam::{IVec3, UVec3};

use crate::gpu::{WgslStruct, Workshop};
use crate::grid::{CHUNK_SIDE, Row, WRITE_ROWS};
use crate::materials::CodeSet;
use crate::paint::Span;
use crate::random::hash;
use crate::{
    Buffer, Cells, Code, Commands, Edit, GpuError, Kernel, Materials, Over, Part, Shader, wgsl,
    wgsl_constants, wgsl_struct,
};

pub(crate) const SHADER: Shader = Shader {
    label: "edit",
    parts: &[
        WRITE_ROWS,
        Part::Struct(Patch::layout),
        wgsl_constants!(GROUP_SIZE: u32 = GROUP_SIZE as u32),
        wgsl!("edit.wgsl"),
    ],
};

const GROUP_SIZE: usize = 64;
const PATCHES_AT_ONCE: usize = 16_384;

wgsl_struct! {
    struct Patch {
        /// The row's first cell.
        origin: IVec3,
        /// The cells that get a new code, if `over` holds their old one.
        chosen: u32,
        codes: Row,
        over: [u32; 8],
        /// The cells that another roll might have chosen.
        covered: u32,
        padding: [u32; 3],
    }
}

pub(super) struct EditPass {
    patches: Buffer,
    kernel: Kernel,
    materials: Materials,
    size: UVec3,
}

impl EditPass {
    pub fn new(shop: &Workshop) -> Result<Self, GpuError> {
        let patches = shop.gpu.storage::<Patch>("edit patches", PATCHES_AT_ONCE);
        let kernel = shop.kernel(&SHADER, "main", &[("patches", patches.binding())])?;
        Ok(Self { patches, kernel, materials: shop.materials.clone(), size: shop.grid.size() })
    }

    pub fn paint(
        &self,
        commands: &mut Commands,
        edits: &[Edit],
        salt: u32,
    ) -> Result<(), GpuError> {
        let known = (0..).zip(edits).filter_map(|(at, edit)| {
            Some((edit, self.materials.base(edit.material)?, hash(salt ^ at)))
        });
        let patches = known.flat_map(|(edit, form, salt)| {
            let over = edit.over.codes(&self.materials);
            edit.spans(self.size).flat_map(move |span| {
                cut_into_rows(span, over, move |cell| edit.code_at(form, cell, salt, false))
            })
        });
        self.apply(commands, patches)
    }

    pub fn stamp(
        &self,
        commands: &mut Commands,
        cells: &Cells,
        at: IVec3,
        over: Over,
    ) -> Result<(), GpuError> {
        let (over, empty) = (over.codes(&self.materials), self.materials.empty());
        let inside = |corner: IVec3| corner.max(IVec3::ZERO).as_uvec3().min(self.size);
        let (low, high) = (inside(at), inside(at.saturating_add_unsigned(cells.size())));
        let spans =
            (low.y..high.y).flat_map(|y| (low.z..high.z).map(move |z| (y, z, low.x..high.x)));
        let code_at = |cell: UVec3| {
            Some(cells.get((cell.as_ivec3() - at).as_uvec3())).filter(|&code| code != empty)
        };
        let patches = spans
            .filter(|span| !span.2.is_empty())
            .flat_map(|span| cut_into_rows(span, over, code_at));
        self.apply(commands, patches.filter(|patch| patch.chosen != 0))
    }

    fn apply(
        &self,
        commands: &mut Commands,
        mut patches: impl Iterator<Item = Patch>,
    ) -> Result<(), GpuError> {
        loop {
            let mut batch: Vec<Patch> = patches.by_ref().take(PATCHES_AT_ONCE - 1).collect();
            if batch.is_empty() {
                return Ok(());
            }
            // One thread applies all the patches of a row, in order, until it meets another row's.
            batch.sort_by_key(|patch| patch.origin.to_array());
            let nowhere = Patch { origin: IVec3::NEG_ONE, ..bytemuck::Zeroable::zeroed() };
            batch.resize((batch.len() + 1).next_multiple_of(GROUP_SIZE), nowhere);
            commands.upload(&self.patches, 0, bytemuck::cast_slice(&batch));
            self.kernel.dispatch(commands, [(batch.len() / GROUP_SIZE) as u32, 1, 1]);
            commands.flush_if_large()?;
        }
    }
}

fn cut_into_rows(
    (y, z, xs): Span,
    over: CodeSet,
    code_at: impl Fn(UVec3) -> Option<Code>,
) -> impl Iterator<Item = Patch> {
    let starts = (xs.start / CHUNK_SIDE * CHUNK_SIDE..xs.end).step_by(CHUNK_SIDE as usize);
    starts.map(move |start| {
        let in_row: Range<u32> = xs.start.saturating_sub(start)..(xs.end - start).min(CHUNK_SIDE);
        let (mut codes, mut chosen, mut covered) = ([0; 32], 0, 0);
        for x in in_row {
            let code = code_at(UVec3::new(start + x, y, z));
            codes[x as usize] = code.unwrap_or_default();
            chosen |= u32::from(code.is_some()) << x;
            covered |= 1 << x;
        }
        let origin = UVec3::new(start, y, z).as_ivec3();
        Patch {
            origin,
            chosen,
            codes: Row::from_codes(&codes),
            over: over.0,
            covered,
            padding: [0; 3],
        }
    })
}
