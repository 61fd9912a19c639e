//! The gather pass, once for each stage. Reads the pool's quads of the picked meshes, and writes
//! them to one list as patches, so that one draw takes them all and needs no optional feature.

use zandbak_compute::{Part, Shader, part};

use super::stage::{PICKED, STAGE};

pub(super) const SHADER: Shader = Shader {
    label: "gather quads",
    parts: &[STAGE, Part::Generated(|| PICKED.reader::<u32>()), part!("gather.wgsl")],
};
