//! The draw of a stage's boxes, the coarse level of detail. Reads their list and the cells, and
//! writes each pixel's patch and depth. Its cost follows the pixels, however many faces there are.

use zandbak_compute::parts::READ_OPAQUE;
use zandbak_compute::{Part, Shader, part};

use super::lens::LENS;
use crate::painter::Style;

const BOXES: Part = Part::All(&[LENS, part!("trace.wgsl"), part!("boxes.wgsl")]);

pub(super) const SOLID_SHADER: Shader =
    Shader { label: "trace solid boxes", parts: &[BOXES, READ_OPAQUE, part!("trace_solid.wgsl")] };

pub(super) const CLEAR_SHADER: Shader =
    Shader { label: "trace clear boxes", parts: &[BOXES, part!("trace_clear.wgsl")] };

pub(super) fn for_camera() -> Style {
    Style::boxes("corner").shaded_by("mark")
}

pub(super) fn for_sun() -> Style {
    Style::boxes("corner").shaded_by("shade")
}
