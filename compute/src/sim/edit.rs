//! The edit pass. Reads edits of single rows, and writes the rows that they cover.
//!
//! The host cuts every shape into such edits, so this one small kernel serves brushes
//! and stamps, and its cost follows the cells that they cover.

use std::ops::Range;

use glam::{IVec3, UVec3};

use super::over::test_for;
use crate::gpu::{Output, Work};
use crate::grid::row::{Planes, planes_of};
use crate::grid::{CHUNK_SIDE, Palette, WRITES_ROWS};
use crate::paint::Span;
use crate::random::hash;
use crate::{
    Buffer, Cells, Code, Commands, Edit, GpuError, Materials, Module, Over, Pass, PassContext,
    Schedule, Task, wgsl, wgsl_struct,
};

pub(super) const MODULE: Module = wgsl!("edit.wgsl").enabling(&[WRITES_ROWS]).with(|_, out| {
    out.structure::<RowEdit>().constant("GROUP_SIZE", GROUP_SIZE as u32);
});

const PASS: Pass = Pass {
    outputs: |PassContext { gpu, .. }| {
        vec![Output::Kept("row_edits", gpu.storage::<RowEdit>("row edits", ROWS_AT_ONCE))]
    },
    ..Pass::new(&MODULE, Work::Asked)
};

const GROUP_SIZE: usize = 64;
const ROWS_AT_ONCE: usize = 16_384;

wgsl_struct! {
    struct RowEdit {
        /// The row's first cell.
        origin: IVec3,
        /// The cells that get a new code, if `over` allows.
        chosen: u32,
        /// See [`test_for`].
        over: UVec3,
        planes: Planes,
        padding: [u32; 2],
    }
}

pub(super) struct EditPass {
    row_edits: Buffer,
    schedule: Schedule,
    materials: Materials,
    size: UVec3,
}

impl EditPass {
    pub fn new(context: &PassContext) -> Result<Self, GpuError> {
        let schedule = Schedule::new(context.clone(), &[Task::Run(&PASS)])?;
        let (materials, size) = (context.materials.clone(), context.grid.size());
        Ok(Self { row_edits: schedule.buffer("row_edits")?, schedule, materials, size })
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
        let row_edits = known.flat_map(|(edit, form, salt)| {
            edit.spans(self.size).flat_map(move |span| {
                cut_into_rows(span, edit.over, self.palette(), move |cell| {
                    edit.code_at(form, cell, salt, false)
                })
            })
        });
        self.apply(commands, row_edits)
    }

    pub fn stamp(
        &self,
        commands: &mut Commands,
        cells: &Cells,
        at: IVec3,
        over: Over,
    ) -> Result<(), GpuError> {
        let empty = self.materials.empty();
        let inside = |corner: IVec3| corner.max(IVec3::ZERO).as_uvec3().min(self.size);
        let (low, high) = (inside(at), inside(at.saturating_add_unsigned(cells.size())));
        let spans =
            (low.y..high.y).flat_map(|y| (low.z..high.z).map(move |z| (y, z, low.x..high.x)));
        let code_at = |cell: UVec3| {
            Some(cells.get((cell.as_ivec3() - at).as_uvec3())).filter(|&code| code != empty)
        };
        let row_edits = spans
            .filter(|span| !span.2.is_empty())
            .flat_map(|span| cut_into_rows(span, over, self.palette(), code_at));
        self.apply(commands, row_edits)
    }

    fn palette(&self) -> &Palette {
        self.schedule.context.grid.palette()
    }

    fn apply(
        &self,
        commands: &mut Commands,
        row_edits: impl Iterator<Item = RowEdit>,
    ) -> Result<(), GpuError> {
        let mut row_edits = row_edits.filter(|edit| edit.chosen != 0);
        loop {
            let mut batch: Vec<RowEdit> = row_edits.by_ref().take(ROWS_AT_ONCE - 1).collect();
            if batch.is_empty() {
                return Ok(());
            }
            // One thread applies all the edits of a row, in order, until it meets another row's.
            batch.sort_by_key(|edit| edit.origin.to_array());
            let nowhere = RowEdit { origin: IVec3::NEG_ONE, ..bytemuck::Zeroable::zeroed() };
            batch.resize((batch.len() + 1).next_multiple_of(GROUP_SIZE), nowhere);
            commands.upload(&self.row_edits, 0, bytemuck::cast_slice(&batch));
            self.schedule.dispatch(commands, [(batch.len() / GROUP_SIZE) as u32, 1, 1]);
            commands.flush_if_large()?;
        }
    }
}

fn cut_into_rows(
    (y, z, xs): Span,
    over: Over,
    palette: &Palette,
    code_at: impl Fn(UVec3) -> Option<Code>,
) -> impl Iterator<Item = RowEdit> {
    let starts = (xs.start / CHUNK_SIDE * CHUNK_SIDE..xs.end).step_by(CHUNK_SIDE as usize);
    starts.map(move |start| {
        let in_row: Range<u32> = xs.start.saturating_sub(start)..(xs.end - start).min(CHUNK_SIDE);
        let (mut codes, mut chosen) = ([0; 32], 0);
        for x in in_row {
            let code = code_at(UVec3::new(start + x, y, z));
            codes[x as usize] = code.map_or(0, |code| palette.stored(code) as u16);
            chosen |= u32::from(code.is_some()) << x;
        }
        let origin = UVec3::new(start, y, z).as_ivec3();
        RowEdit {
            origin,
            chosen,
            planes: planes_of(&codes, palette),
            over: test_for(over),
            padding: [0; 2],
        }
    })
}
