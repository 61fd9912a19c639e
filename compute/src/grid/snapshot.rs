//! What snapshots are made of: finding the chunks that have changed, and moving only those.

use glam::IVec3;

use super::{CHUNK_BYTES, DirtyBit, Grid, chunk_at};
use crate::gpu::Readback;
use crate::{Commands, GpuError};

impl Grid {
    /// The chunks that may have changed since the last call, in order. It waits for the work that
    /// was submitted, and for a word a chunk.
    pub fn take_changed_chunks(&self) -> Result<Vec<usize>, GpuError> {
        let mut changed = Vec::new();
        self.rewrite_dirty_bits(|words| {
            for (chunk, word) in words.iter_mut().enumerate() {
                changed.extend((*word & DirtyBit::Snapshot as u32 != 0).then_some(chunk));
                *word &= !(DirtyBit::Snapshot as u32);
            }
        })?;
        Ok(changed)
    }

    /// Asks for the bytes of these chunks, one after another, as they are at this point in the commands.
    pub fn read_chunks(&self, commands: &mut Commands, chunks: &[usize]) -> Readback {
        let runs = chunks.chunk_by(|a, b| a + 1 == *b).map(|run| {
            let start = run[0] as u64 * CHUNK_BYTES;
            start..start + run.len() as u64 * CHUNK_BYTES
        });
        commands.read_parts(&self.cells, &runs.collect::<Vec<_>>())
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
            commands.upload(&self.cells, chunk as u64 * CHUNK_BYTES, &bytes);
            commands.flush_if_large()?;
            written.push(chunk);
        }
        commands.submit()?;
        self.rewrite_dirty_bits(|words| {
            for chunk in written.into_iter().flat_map(|chunk| self.chunks_around(chunk)) {
                words[chunk] |= !(DirtyBit::Snapshot as u32);
            }
        })
    }

    /// Nothing can be submitted between the read and the write, so no pass's mark is lost.
    fn rewrite_dirty_bits(&self, rewrite: impl FnOnce(&mut [u32])) -> Result<(), GpuError> {
        let mut words = self.gpu.read::<u32>(&self.dirty)?;
        rewrite(&mut words);
        self.gpu.queue.write_buffer(&self.dirty, 0, bytemuck::cast_slice(&words));
        Ok(())
    }

    /// A chunk, and those that border it.
    fn chunks_around(&self, chunk: usize) -> impl Iterator<Item = usize> {
        let chunks = self.chunks();
        let middle = chunk_at(chunk, chunks);
        (0..27)
            .map(move |at| middle.wrapping_add_signed(IVec3::new(at % 3, at / 9, at / 3 % 3) - 1))
            .filter(move |near| near.cmplt(chunks).all())
            .map(move |near| ((near.y * chunks.z + near.z) * chunks.x + near.x) as usize)
    }
}
