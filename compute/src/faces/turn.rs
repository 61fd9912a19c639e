//! The turn pass. Reads the opaque masks of the chunks that are about to be merged, and writes
//! them transposed: faces across `x` merge along `z`, so they need masks whose bits run that way.

use super::MESHES;
use super::merge::SOLID_TO_COUNT;
use super::survey::{CANDIDATES, MASK_SIZES};
use crate::gpu::{Pass, Work};
use crate::grid::READ_CELLS;
use crate::{Part, Shader, wgsl};

pub(super) const PASS: Pass = Pass::new(&SHADER, Work::List(SOLID_TO_COUNT));

const SHADER: Shader = Shader {
    label: "turn masks",
    parts: &[
        READ_CELLS,
        MESHES,
        CANDIDATES,
        MASK_SIZES,
        Part::Generated(|| SOLID_TO_COUNT.reader::<u32>()),
        wgsl!("square.wgsl"),
        wgsl!("turn.wgsl"),
    ],
};
