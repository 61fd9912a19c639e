//! The draw of a stage's boxes, the coarse level of detail. Reads their list and the cells, and
//! writes each pixel's world quad and depth. Its cost follows the pixels, however many faces there are.

use zandbak_compute::{Module, wgsl};

use crate::pipeline::Descriptor;

pub(super) const FOR_SOLID: Module = wgsl!("boxes.wgsl");
pub(super) const FOR_CLEAR: Module = FOR_SOLID.enabling(&["clear"]);

pub(super) fn for_camera() -> Descriptor {
    Descriptor::boxes("corner").shaded_by("mark")
}

pub(super) fn for_sun() -> Descriptor {
    Descriptor::boxes("corner").shaded_by("shade")
}
