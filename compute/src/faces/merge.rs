//! The merge passes. A thread walks one slice of one side of a chunk, and joins each run of faces
//! with the identical runs in the rows after it. It first counts its quads, and then, once the pool
//! has found them room, writes them, so that their order depends on the cells alone.

use super::survey::CANDIDATES;
use super::{LAYERS, MESHES, READ_OPAQUE, pool};
use crate::gpu::{Bindings, ListShape, Share, Workshop};
use crate::grid::READ_CELLS;
use crate::{Commands, GpuError, Kernel, Part, Shader, WorkList, wgsl};

const MERGE: Part = Part::All(&[
    READ_CELLS,
    MESHES,
    CANDIDATES,
    pool::STATE,
    wgsl!("runs.wgsl"),
    wgsl!("merge.wgsl"),
]);

pub(super) const SOLID_SHADER: Shader = Shader {
    label: "merge solid faces",
    parts: &[MERGE, READ_OPAQUE, Part::Generated(|| JOBS[0].reader::<u32>()), wgsl!("solid.wgsl")],
};

pub(super) const CLEAR_SHADER: Shader = Shader {
    label: "merge clear faces",
    parts: &[
        MERGE,
        LAYERS,
        Part::Generated(|| JOBS[1].reader::<u32>()),
        wgsl!("square.wgsl"),
        wgsl!("clear.wgsl"),
    ],
};

/// For each layer, the chunks to merge, a side at a time. Solid sides share a workgroup, and so
/// the cache of the masks that they all read. A clear side fills a workgroup's memory by itself.
pub(super) const JOBS: [ListShape; 2] = [
    ListShape { name: "solid_jobs", share: Share::Groups(1) },
    ListShape { name: "clear_jobs", share: Share::Groups(6) },
];

/// Items of the `slices` buffer for each mesh.
pub(super) const SLICES: usize = 6 * 32;

/// Empty lists of jobs.
pub(super) fn jobs(shop: &Workshop) -> [WorkList; 2] {
    JOBS.map(|shape| WorkList::new::<u32>(&shop.gpu, shape, shop.grid.chunk_count()))
}

/// One of the two passes, for both layers.
pub(super) struct Merge {
    layers: [(Kernel, WorkList); 2],
}

impl Merge {
    /// `verb` is `count` or `write`. What is `own` takes the place of the usual buffers.
    pub fn new(
        shop: &Workshop,
        verb: &str,
        jobs: &[WorkList; 2],
        own: &Bindings,
    ) -> Result<Self, GpuError> {
        let layer = |shader, name, jobs: &WorkList| {
            let bindings = [own, &[jobs.binding()]].concat();
            let kernel = shop.kernel(shader, &format!("{verb}_{name}_faces"), &bindings)?;
            Ok::<_, GpuError>((kernel, jobs.clone()))
        };
        let solid = layer(&SOLID_SHADER, "solid", &jobs[0])?;
        Ok(Self { layers: [solid, layer(&CLEAR_SHADER, "clear", &jobs[1])?] })
    }

    /// Does the jobs, and empties their lists.
    pub fn run(&self, commands: &mut Commands) {
        for (kernel, jobs) in &self.layers {
            kernel.dispatch_over(commands, jobs);
            jobs.clear(commands);
        }
    }
}
