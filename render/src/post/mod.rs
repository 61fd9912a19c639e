//! From light to the colours on the screen: bloom, tone mapping, overlays and anti-aliasing.

pub(crate) mod bloom;
pub(crate) mod depth;
pub(crate) mod inspect;
pub(crate) mod markers;
pub(crate) mod present;
pub(crate) mod tone;

use wgpu::TextureView;
use zandbak_compute::gpu::Texture;
use zandbak_compute::{Commands, GpuError, Module, wgsl};

use crate::pass::Frame;
use crate::pipeline::{Attachments, Pipeline};

pub(crate) const MODULES: &[Module] = &[
    wgsl!("nearest.wgsl"),
    wgsl!("srgb.wgsl"),
    bloom::MODULE,
    depth::MODULE,
    inspect::MODULE,
    markers::MODULE,
    present::MODULE,
    tone::MODULE,
];

/// Covers `to`, with `from` bound as `source`.
fn filter(
    commands: &mut Commands,
    frame: &Frame,
    pipeline: &Pipeline,
    from: &Texture,
    to: &TextureView,
) -> Result<(), GpuError> {
    pipeline.cover(
        commands,
        &frame.bindings_with("source", from.clone().into()),
        Attachments::kept([to]),
    )
}
