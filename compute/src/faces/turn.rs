//! The turn pass. Reads the opaque masks of the chunks that are about to be merged, and writes
//! them transposed: faces across `x` merge along `z`, so they need masks whose bits run that way.

use super::MESHES;
use super::merge::JOBS;
use super::survey::{CANDIDATES, MASK_SIZES};
use crate::grid::READ_CELLS;
use crate::{Part, Shader, wgsl};

pub(super) const SHADER: Shader = Shader {
    label: "turn masks",
    parts: &[
        READ_CELLS,
        MESHES,
        CANDIDATES,
        MASK_SIZES,
        Part::Generated(|| JOBS[0].reader::<u32>()),
        wgsl!("square.wgsl"),
        wgsl!("turn.wgsl"),
    ],
};
