//! The pass that coats the cells. Reads the visibility buffer, the cells and the maps, and starts
//! the coats, so that each pixel is dressed once however many faces lie behind it.
//!
//! Where grass is traced leaf by leaf a ray may end past its face, so it writes the depth too.

use wgpu::CompareFunction::{Always, Less};
use zandbak_compute::materials::Finish;
use zandbak_compute::parts::LAYERS;
use zandbak_compute::{GpuError, Part, Shader, part};

use super::{COATS, GRAINS, coating};
use crate::painter::{Onto, Style};
use crate::pass::{Pass, Recorder, Setup};

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader {
    label: "cells",
    parts: &[
        COATS,
        LAYERS,
        IS_LEAFY,
        GRAINS,
        part!("finishes.wgsl"),
        part!("leaves.wgsl"),
        part!("cells.wgsl"),
    ],
};

const IS_LEAFY: Part = Part::ForMaterials(|context| {
    context.predicate("is_leafy", |form| {
        let traits = &form.traits;
        traits.finish == Finish::Blades && !traits.is_see_through() && traits.glow == 0.0
    })
});

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let style = if setup.quality.traces_leaves() {
        Style::screen("coat_cells_and_leaves").writing(Always)
    } else {
        Style::screen("coat_cells").testing(Less)
    };
    let painter = setup.painter(&SHADER, coating(style))?;
    Ok(Box::new(move |commands, frame| {
        let depth = frame.targets.surfaces.depth.view();
        let onto = Onto::cleared(frame.targets.coat_views()).with_depth(depth);
        painter.cover(commands, frame.bindings, onto)
    }))
}
