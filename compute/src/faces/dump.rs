//! The pool on the host, in a form that depends only on the cells.

use glam::UVec3;

use super::merge::{CLEAR_TO_WRITE, SOLID_TO_WRITE, WRITE_CLEAR, WRITE_SOLID};
use super::{Faces, Mesh};
use crate::grid::CHUNK_SIDE;
use crate::{Buffer, GpuError, PassContext, Schedule, Task};

/// The most quads that [`Faces::dump_quads`] gives.
pub const MOST_DUMPED_QUADS: u64 = 16_000_000;

/// Why the quads could not be read.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its variant")]
pub enum DumpError {
    #[error("the world has {0} quads, and no more than {MOST_DUMPED_QUADS} can be dumped")]
    TooMany(u64),
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

impl Mesh {
    /// How many quads it has at full detail.
    pub fn quad_count(&self) -> u32 {
        self.starts[6]
    }

    /// Whether it has faces but no room for them, and is drawn as a box.
    pub fn is_held_coarser(&self) -> bool {
        self.quad_count() > self.room
    }

    /// Each side's quads, from `first`.
    fn sides(&self) -> impl Iterator<Item = (u32, std::ops::Range<u32>)> {
        (0..).zip(self.starts.array_windows().map(|&[start, end]| start..end))
    }
}

impl Faces {
    /// Every quad, sorted: `x, y, z, dx, dy, dz, side, layer`. An update must have been submitted
    /// since the cells last changed.
    pub fn dump_quads(&self) -> Result<Vec<[u16; 8]>, DumpError> {
        let meshes: Vec<Mesh> = self.schedule.context.gpu.read(&self.meshes)?;
        let total = meshes.iter().map(|mesh| u64::from(mesh.quad_count())).sum();
        if total > MOST_DUMPED_QUADS {
            return Err(DumpError::TooMany(total));
        }
        let mut rows = Vec::with_capacity(total as usize);
        self.read_quads(&meshes, &self.quads, &mut rows)?;
        if meshes.iter().any(Mesh::is_held_coarser) {
            let (meshes, quads) = self.rebuild_coarser(meshes)?;
            self.read_quads(&meshes, &quads, &mut rows)?;
        }
        rows.sort_unstable();
        Ok(rows)
    }

    /// A row for each side of each mesh that has quads: `vertex_count, instance_count, first_vertex,
    /// first_instance`, then the chunk's lowest cell, the side, the layer and the level of detail at
    /// which it is held. An instance is a quad, numbered as if the pool had no gaps.
    pub fn dump_draws(&self) -> Result<Vec<[u32; 10]>, GpuError> {
        let (mut rows, mut first) = (Vec::new(), 0_u32);
        for (index, mesh) in
            self.schedule.context.gpu.read::<Mesh>(&self.meshes)?.iter().enumerate()
        {
            let (UVec3 { x, y, z }, layer) = self.place_of(index);
            let level = u32::from(mesh.is_held_coarser());
            for (side, quads) in mesh.sides().filter(|(_, quads)| !quads.is_empty()) {
                let count = quads.end - quads.start;
                rows.push([4, count, 0, first, x, y, z, side, layer, level]);
                first += if mesh.is_held_coarser() { 0 } else { count };
            }
        }
        Ok(rows)
    }

    /// A mesh's chunk, by its lowest cell, and its layer.
    fn place_of(&self, mesh: usize) -> (UVec3, u32) {
        let (grid, count) = (&self.schedule.context.grid, self.schedule.context.grid.chunk_count());
        (grid.format().shape.chunk_at(mesh % count) * CHUNK_SIDE, (mesh / count) as u32)
    }

    fn read_quads(
        &self,
        meshes: &[Mesh],
        pool: &Buffer,
        rows: &mut Vec<[u16; 8]>,
    ) -> Result<(), GpuError> {
        let is_held = |mesh: &Mesh| mesh.quad_count() > 0 && !mesh.is_held_coarser();
        let held = || meshes.iter().enumerate().filter(|(_, mesh)| is_held(mesh));
        let Some(end) = held().map(|(_, mesh)| mesh.first + mesh.quad_count()).max() else {
            return Ok(());
        };
        let mut commands = self.schedule.context.gpu.commands("read faces");
        let words = commands.read(pool, 0..u64::from(end) * size_of::<u32>() as u64);
        commands.submit()?;
        let words: Vec<u32> = words.take()?;
        for (index, mesh) in held() {
            let (corner, layer) = self.place_of(index);
            for (side, quads) in mesh.sides() {
                rows.extend(quads.map(|at| {
                    let quad = words[(mesh.first + at) as usize];
                    let field =
                        |first: u32| UVec3::new(0, 5, 10).map(|at| quad >> (first + at) & 31);
                    let (low, size) = (corner + field(0), field(15) + 1);
                    [low.x, low.y, low.z, size.x, size.y, size.z, side, layer].map(|n| n as u16)
                }));
            }
        }
        Ok(())
    }

    /// Writes the meshes that are not held to a pool of their own, in which no others are held.
    fn rebuild_coarser(&self, mut meshes: Vec<Mesh>) -> Result<(Vec<Mesh>, Buffer), GpuError> {
        let (PassContext { gpu, grid, materials, .. }, mut total) = (&self.schedule.context, 0);
        let mut chunks_by_layer = [Vec::new(), Vec::new()];
        for (layer, chunks) in meshes.chunks_mut(grid.chunk_count()).zip(&mut chunks_by_layer) {
            for (chunk, mesh) in (0..).zip(layer) {
                let room = if mesh.is_held_coarser() { mesh.quad_count() } else { 0 };
                (mesh.first, mesh.room) = (total, room);
                total += room;
                chunks.extend((room > 0).then_some(chunk));
            }
        }
        let quads = gpu.storage::<u32>("rebuilt faces", total as usize);
        let mut context = PassContext::new(gpu, grid, materials).with([
            ("quads", quads.clone()),
            ("meshes", gpu.storage_from("rebuilt meshes", &meshes)),
        ])?;
        for name in ["pool", "slices", "contents", "opaque_masks"] {
            context.resources.add(name, self.schedule.buffer(name)?)?;
        }
        let rebuild = Schedule::new(context, &[Task::Run(&WRITE_SOLID), Task::Run(&WRITE_CLEAR)])?;
        for (list, chunks) in [SOLID_TO_WRITE, CLEAR_TO_WRITE].into_iter().zip(&chunks_by_layer) {
            rebuild.list(list.name)?.fill(gpu, chunks);
        }
        let mut commands = gpu.commands("rebuild faces");
        rebuild.run(&mut commands, "rebuild faces");
        commands.submit()?;
        Ok((meshes, quads))
    }
}
