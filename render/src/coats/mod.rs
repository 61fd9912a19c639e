//! From faces to coats: the colour, normal and finish of each pixel, before any light falls on it.
//!
//! Cells, rods and the landscape are drawn into the same targets, and so are lit alike.

pub(crate) mod cells;
pub(crate) mod landscape;
pub(crate) mod rods;

use zandbak_compute::{Part, part};

use crate::SURFACES;
use crate::maps::MAPS;
use crate::painter::{Onto, Style};
use crate::targets::{COAT, Targets};

/// [`MAPS`], the visibility buffer and `coat.wgsl`.
pub(crate) const COATS: Part = Part::All(&[MAPS, SURFACES, part!("coat.wgsl")]);

const GRAINS: Part = part!("grains.wgsl");

/// Adds the targets of a fragment entry point that returns a coat.
fn coating(style: Style) -> Style {
    COAT.iter().fold(style, |style, &(_, format)| style.to(format))
}

/// The coats so far, and their depth.
fn onto_coats(targets: &Targets) -> Onto<'_> {
    Onto::kept(targets.coat_views()).with_depth(targets.surfaces.depth.view())
}
