//! The G-buffer: the colour, normal and finish of each pixel, before any light falls on it.
//!
//! Cells, rods and the landscape are drawn into the same targets, and so are lit alike.

pub(crate) mod cells;
pub(crate) mod landscape;
pub(crate) mod rods;

use zandbak_compute::{Module, wgsl};

use crate::pass::Frame;
use crate::pipeline::{Attachments, Descriptor};
use crate::targets::GBUFFER;

pub(crate) const MODULES: &[Module] = &[
    wgsl!("cell_surface.wgsl"),
    wgsl!("dunes.wgsl"),
    wgsl!("finishes.wgsl"),
    wgsl!("grains.wgsl"),
    wgsl!("outline.wgsl"),
    wgsl!("surface.wgsl"),
    cells::LEAVES,
    cells::MODULE,
    landscape::MODULE,
    rods::MODULE,
];

/// Adds the targets of a fragment entry point that returns a `PackedSurface`.
fn with_targets(descriptor: Descriptor) -> Descriptor {
    GBUFFER.iter().fold(descriptor, |descriptor, &(_, format)| descriptor.to(format))
}

/// The G-buffer so far, and its depth.
fn attachments<'a>(frame: &Frame<'a>) -> Attachments<'a> {
    Attachments::kept(frame.targets.gbuffer_views()).with_depth(frame.depth())
}
