//! Moving whole worlds between the host and the GPU, a slab of chunks at a time so that no second
//! copy of the world is ever staged.

use std::ops::Range;

use glam::UVec3;

use super::{CHUNK_BYTES, CHUNK_ROWS, CHUNK_SIDE, Cells, Grid, Row, chunk_at, chunks_in};
use crate::GpuError;
use crate::materials::OUTSIDE;

const SLAB_CHUNKS: usize = 256;

impl Grid {
    /// Replaces every cell with those of a world of the same size.
    pub(super) fn upload(&self, cells: &Cells) -> Result<(), GpuError> {
        let mut rows = Vec::new();
        for slab in self.slabs() {
            rows.clear();
            for chunk in slab.clone() {
                rows.extend(chunk_rows(self.size, chunk).map(|row| {
                    let mut codes = [OUTSIDE; 32];
                    match row.map(|(y, z, xs)| &cells.line(y, z)[xs]) {
                        Some(line) if line.len() == codes.len() => codes.copy_from_slice(line),
                        Some(line) => codes[..line.len()].copy_from_slice(line),
                        None => {}
                    }
                    Row::from_codes(&codes)
                }));
            }
            self.gpu.queue.write_buffer(
                &self.cells,
                slab.start as u64 * CHUNK_BYTES,
                bytemuck::cast_slice(&rows),
            );
            self.gpu.commands("upload cells").submit()?.wait()?;
        }
        self.mark_all_dirty();
        Ok(())
    }

    /// Marks every chunk as changed.
    pub fn mark_all_dirty(&self) {
        self.gpu.queue.write_buffer(&self.dirty, 0, &vec![0xff; self.dirty.size() as usize]);
    }

    /// Every cell, after everything that was submitted.
    pub fn download(&self) -> Result<Cells, GpuError> {
        let mut cells = Cells::for_world(self.size, 0)?;
        for slab in self.slabs() {
            let mut commands = self.gpu.commands("download cells");
            let readback = commands
                .read(&self.cells, slab.start as u64 * CHUNK_BYTES..slab.end as u64 * CHUNK_BYTES);
            commands.submit()?;
            readback.view(|bytes| {
                for (chunk, bytes) in slab.zip(bytes.chunks(CHUNK_BYTES as usize)) {
                    cells.set_chunk(chunk, bytes);
                }
            })?;
        }
        Ok(cells)
    }

    fn slabs(&self) -> impl Iterator<Item = Range<usize>> {
        let count = self.chunk_count();
        (0..count).step_by(SLAB_CHUNKS).map(move |start| start..count.min(start + SLAB_CHUNKS))
    }
}

impl Cells {
    /// Sets a chunk of a whole world from its bytes in [`Grid::cells`].
    pub fn set_chunk(&mut self, chunk: usize, bytes: &[u8]) {
        for (row, bytes) in chunk_rows(self.size(), chunk).zip(bytes.chunks_exact(size_of::<Row>()))
        {
            let Some((y, z, xs)) = row else { continue };
            let codes = bytemuck::pod_read_unaligned::<Row>(bytes).codes();
            let line = &mut self.line_mut(y, z)[xs];
            line.copy_from_slice(&codes[..line.len()]);
        }
    }
}

/// The `y`, `z` and range of `x` of each of a chunk's rows, unless it is outside the world.
fn chunk_rows(size: UVec3, chunk: usize) -> impl Iterator<Item = Option<(u32, u32, Range<usize>)>> {
    let low = chunk_at(chunk, chunks_in(size)) * CHUNK_SIDE;
    let xs = low.x as usize..size.x.min(low.x + CHUNK_SIDE) as usize;
    (0..CHUNK_ROWS as u32).map(move |row| {
        let (y, z) = (low.y + row / 8 % CHUNK_SIDE, low.z + row / 256 * 8 + row % 8);
        (y < size.y && z < size.z).then(|| (y, z, xs.clone()))
    })
}
