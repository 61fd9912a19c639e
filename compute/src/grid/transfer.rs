//! Moving chunks between the host and the GPU. A whole world goes a slab of them at a time, so that
//! no second copy of it is ever staged.

use glam::UVec3;

use super::format::NARROW_CHUNK_BYTES;
use super::{Cells, DirtyBit, Grid};
use crate::gpu::Readback;
use crate::{Commands, GpuError};

const SLAB_CHUNKS: usize = 256;

impl Grid {
    pub(super) fn upload(&self, cells: &Cells) -> Result<(), GpuError> {
        let mut words = vec![0; self.format.chunk_bytes() / size_of::<u32>()];
        for slab in self.slabs() {
            let mut commands = self.gpu.commands("upload cells");
            for chunk in slab {
                self.format.pack(chunk, cells, &mut words);
                self.write_chunk(&mut commands, chunk, bytemuck::cast_slice(&words));
            }
            commands.submit()?.wait()?;
        }
        self.mark_all_dirty();
        Ok(())
    }

    /// Every cell, after everything that was submitted.
    pub fn download(&self) -> Result<Cells, GpuError> {
        let mut cells = Cells::for_world(self.size(), 0)?;
        for slab in self.slabs() {
            let mut commands = self.gpu.commands("download cells");
            let readback = self.read_chunks(&mut commands, &slab);
            commands.submit()?;
            readback.view(|bytes| {
                for (&chunk, bytes) in slab.iter().zip(bytes.chunks(self.format.chunk_bytes())) {
                    self.format.unpack(chunk, bytes, &mut cells, UVec3::ZERO);
                }
            })?;
        }
        Ok(cells)
    }

    /// Asks for the bytes of these chunks, one after another, as they are at this point in the commands.
    pub fn read_chunks(&self, commands: &mut Commands, chunks: &[usize]) -> Readback {
        let parts = chunks.iter().flat_map(|&chunk| self.parts_of(chunk));
        commands.read_parts(parts.collect())
    }

    /// Gives chunks the bytes that [`Grid::read_chunks`] once found in them. Every pass hears of
    /// it, but for snapshots: the caller knows what it wrote.
    pub fn write_chunks(
        &mut self,
        chunks: impl Iterator<Item = Result<(usize, Vec<u8>), GpuError>>,
    ) -> Result<(), GpuError> {
        let mut commands = self.gpu.commands("restore chunks");
        let mut written = Vec::new();
        for chunk in chunks {
            let (chunk, bytes) = chunk?;
            self.write_chunk(&mut commands, chunk, &bytes);
            commands.flush_if_large()?;
            written.push(self.format.shape.chunk_at(chunk));
        }
        commands.submit()?;
        let shape = self.format.shape;
        let around = |at: UVec3| shape.chunks_between(at.saturating_sub(UVec3::ONE), at + 2);
        self.rewrite_dirty_bits(|words| {
            // Fields go back with the cells, to a flow that may have yet to hear of any chunk.
            words.iter_mut().for_each(|word| *word |= DirtyBit::Flow as u32);
            words.iter_mut().for_each(|word| *word |= DirtyBit::Solids as u32);
            for chunk in written.into_iter().flat_map(around) {
                words[chunk] |= !(DirtyBit::Snapshot as u32);
            }
        })
    }

    fn write_chunk(&self, commands: &mut Commands, chunk: usize, bytes: &[u8]) {
        let (narrow, extra) = bytes.split_at(NARROW_CHUNK_BYTES);
        for ((buffer, place), bytes) in self.parts_of(chunk).zip([narrow, extra]) {
            commands.upload(buffer, place.start, bytes);
        }
    }

    /// Where a chunk's bytes are, in each buffer.
    fn parts_of(
        &self,
        chunk: usize,
    ) -> impl Iterator<Item = (&wgpu::Buffer, std::ops::Range<u64>)> {
        std::iter::once(&self.cells).chain(&self.extra_planes).map(move |buffer| {
            let size = buffer.size() / self.chunk_count() as u64;
            (&**buffer, chunk as u64 * size..(chunk as u64 + 1) * size)
        })
    }

    fn slabs(&self) -> impl Iterator<Item = Vec<usize>> {
        let count = self.chunk_count();
        let starts = (0..count).step_by(SLAB_CHUNKS);
        starts.map(move |start| (start..count.min(start + SLAB_CHUNKS)).collect())
    }
}
