//! From light to the colours on the screen: bloom, tone mapping, overlays and anti-aliasing.

pub(crate) mod bloom;
pub(crate) mod depth;
pub(crate) mod inspect;
pub(crate) mod markers;
pub(crate) mod present;
pub(crate) mod tone;

use wgpu::TextureView;
use zandbak_compute::gpu::Texture;
use zandbak_compute::{Commands, GpuError, Part, part};

use crate::coats::COATS;
use crate::painter::{Onto, Painter};
use crate::pass::Frame;

const SRGB: Part = part!("srgb.wgsl");
/// [`COATS`], `nearest_surface` and `depth_at`.
const NEAREST: Part = Part::All(&[COATS, part!("nearest.wgsl")]);

/// Covers `to`, with `from` bound as `source`.
fn filter(
    commands: &mut Commands,
    frame: &Frame,
    painter: &Painter,
    from: &Texture,
    to: &TextureView,
) -> Result<(), GpuError> {
    painter.cover(commands, &frame.bindings_with("source", from.binding()), Onto::kept([to]))
}
