//! A grid's cells on the host, as compressed chunks that one snapshot shares with the next, and a
//! world's fields, compressed in the same way.

use std::collections::BTreeSet;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, LazyLock, OnceLock};

use glam::UVec3;
use zandbak_compute::gpu::Readback;
use zandbak_compute::grid::CellFormat;
use zandbak_compute::{Cells, FieldExtents, FieldParts, Fields, Gpu, GpuError, Grid, Simulation};

/// Chunks in one read-back.
const SLAB_CHUNKS: usize = 256;
/// With this many slabs still to be compressed, which is 256 MiB, taking a snapshot waits.
const MOST_SLABS_WAITING: usize = 32;

/// One thread compresses every slab. Allocators keep a heap for each thread, so with more, the memory
/// of a dropped snapshot would often not serve the next.
static COMPRESSOR: LazyLock<SyncSender<Slab>> = LazyLock::new(|| {
    let (slabs, arriving) = sync_channel(MOST_SLABS_WAITING);
    std::thread::spawn(move || arriving.into_iter().for_each(compress));
    slabs
});

/// Bytes on their way back, and the chunks that wait for them.
type Slab = (Readback, Vec<Chunk>);

/// The cells of a grid at one time. Clones share them.
#[derive(Clone)]
pub(crate) struct Snapshot {
    format: CellFormat,
    chunks: Arc<[Chunk]>,
}

/// The compressor sets it, once the bytes have arrived.
#[derive(Clone, Default)]
struct Chunk(Arc<OnceLock<Packed>>);

type Packed = Result<Box<[u8]>, Arc<GpuError>>;

impl Snapshot {
    /// Asks for the chunks that have `changed` since the `last` snapshot of this grid, and shares the rest.
    pub fn take(
        gpu: &Gpu,
        grid: &Grid,
        last: Option<&Self>,
        mut changed: Vec<usize>,
    ) -> Result<Self, GpuError> {
        let mut chunks = match last {
            Some(last) if changed.is_empty() => return Ok(last.clone()),
            Some(last) => last.chunks.to_vec(),
            None => {
                changed = (0..grid.chunk_count()).collect();
                vec![Chunk::default(); changed.len()]
            }
        };
        for slab in changed.chunks(SLAB_CHUNKS) {
            let mut commands = gpu.commands("snapshot");
            let readback = grid.read_chunks(&mut commands, slab);
            commands.submit()?;
            let fresh = slab.iter().map(|&at| {
                chunks[at] = Chunk::default();
                chunks[at].clone()
            });
            COMPRESSOR.send((readback, fresh.collect())).map_err(lost)?;
        }
        Ok(Self { format: grid.format().clone(), chunks: chunks.into() })
    }

    /// Writes the chunks that have `changed` since the `last` snapshot of `grid`, or that differ from it.
    pub fn restore(
        &self,
        grid: &mut Grid,
        last: Option<&Self>,
        changed: Vec<usize>,
    ) -> Result<(), GpuError> {
        let due = BTreeSet::from_iter(self.apart_from(last).map(|(at, _)| at).chain(changed));
        let length = self.format.chunk_bytes();
        grid.write_chunks(due.into_iter().map(|at| Ok((at, self.chunks[at].bytes(length)?))))
    }

    pub fn is_packed(&self) -> bool {
        self.chunks.iter().all(Chunk::is_packed)
    }

    pub fn wait_until_packed(&self) {
        self.chunks.iter().for_each(Chunk::wait_until_packed);
    }

    pub fn format(&self) -> &CellFormat {
        &self.format
    }

    /// The memory that it holds and `other` does not.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let chunks =
            self.apart_from(other).map(|(_, chunk)| chunk.bytes_held(self.format.chunk_bytes()));
        size_of_val(&*self.chunks) + chunks.sum::<usize>()
    }

    /// The cells from `min` up to `max`, which must be in the world.
    pub fn cells(&self, min: UVec3, max: UVec3) -> Result<Cells, GpuError> {
        let mut cells = Cells::for_world(max - min, 0)?;
        for chunk in self.format.chunks_holding(min, max) {
            self.format.unpack(
                chunk,
                &self.chunks[chunk].bytes(self.format.chunk_bytes())?,
                &mut cells,
                min,
            );
        }
        Ok(cells)
    }

    fn apart_from(&self, other: Option<&Self>) -> impl Iterator<Item = (usize, &Chunk)> {
        self.chunks.iter().enumerate().filter(move |(at, chunk)| {
            other
                .and_then(|other| other.chunks.get(*at))
                .is_none_or(|theirs| !Arc::ptr_eq(&chunk.0, &theirs.0))
        })
    }
}

/// The parts of the fields that were in use at one time. Clones share them.
#[derive(Clone)]
pub(crate) struct PackedFields {
    parts: FieldParts,
    length: usize,
    chunk: Chunk,
}

impl PackedFields {
    pub fn take(simulation: &Simulation, extents: FieldExtents) -> Result<Self, GpuError> {
        let (parts, readback) = simulation.read_fields(extents)?;
        let (length, chunk) = (readback.length(), Chunk::default());
        COMPRESSOR.send((readback, vec![chunk.clone()])).map_err(lost)?;
        Ok(Self { parts, length, chunk })
    }

    pub fn is_packed(&self) -> bool {
        self.chunk.is_packed()
    }

    pub fn wait_until_packed(&self) {
        self.chunk.wait_until_packed();
    }

    pub fn unpack(&self) -> Result<Fields, GpuError> {
        Ok(self.parts.assemble(&self.chunk.bytes(self.length)?))
    }

    /// The memory that it holds and `other` does not.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let is_shared = other.is_some_and(|other| Arc::ptr_eq(&self.chunk.0, &other.chunk.0));
        if is_shared { 0 } else { self.parts.bytes_held() + self.chunk.bytes_held(self.length) }
    }
}

impl Chunk {
    fn is_packed(&self) -> bool {
        self.0.get().is_some()
    }

    fn wait_until_packed(&self) {
        self.0.wait();
    }

    fn bytes(&self, length: usize) -> Result<Vec<u8>, GpuError> {
        let packed = self.0.wait().as_ref().map_err(|cause| GpuError::clone(cause))?;
        zstd::bulk::decompress(packed, length).map_err(lost)
    }

    /// One that has yet to be compressed counts in full.
    fn bytes_held(&self, length: usize) -> usize {
        let packed = self.0.get().and_then(|packed| packed.as_ref().ok());
        size_of_val(&*self.0) + packed.map_or(length, |packed| packed.len())
    }
}

fn compress((readback, chunks): Slab) {
    let pack_all = |bytes: &[u8]| {
        let mut compressor = zstd::bulk::Compressor::new(1)?;
        let pack = |chunk| Ok(compressor.compress(chunk)?.as_slice().into());
        bytes.chunks(bytes.len() / chunks.len()).map(pack).collect::<std::io::Result<Vec<_>>>()
    };
    let packed = readback.idle_until_ready().and_then(|ready| ready.view(pack_all));
    let packed: Vec<_> = match packed.and_then(|packed| packed.map_err(lost)) {
        Ok(packed) => packed.into_iter().map(Ok).collect(),
        Err(cause) => vec![Err(Arc::new(cause)); chunks.len()],
    };
    for (chunk, packed) in chunks.iter().zip(packed) {
        chunk.0.get_or_init(|| packed);
    }
}

fn lost(cause: impl std::fmt::Display) -> GpuError {
    GpuError::Lost(format!("a snapshot could not be kept: {cause}"))
}
