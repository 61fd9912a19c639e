//! The survey pass. Reads the cells of stale chunks, and writes their rows' masks, their blocks of
//! fine and coarse matter, and their notes, so that each cell is read once for all of those.

use zandbak_compute::faces::Layer;
use zandbak_compute::materials::Finish;
use zandbak_compute::{GpuError, Part, Phase, Shader, part};

use super::{BASE, IS_VISIBLE_GAS, STALE_CHUNKS};
use crate::pass::{Pass, Recorder, Setup};

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader {
    label: "survey chunks",
    parts: &[
        BASE,
        KINDS,
        IS_VISIBLE_GAS,
        Part::Generated(|| STALE_CHUNKS.reader::<u32>()),
        part!("survey.wgsl"),
    ],
};

const KINDS: Part = Part::ForMaterials(|context| {
    [
        context.predicate("is_massive", |form| {
            !form.traits.is_see_through() && form.traits.finish != Finish::Blades
        }),
        context.predicate("is_clear_liquid", |form| {
            form.traits.phase == Phase::Liquid
                && Layer::of(form, &context.materials) == Some(Layer::Clear)
        }),
        context.predicate("is_glowing", |form| form.traits.glow > 0.0),
    ]
    .concat()
});

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let kernel = setup.kernel(&SHADER, "main", &[])?;
    Ok(Box::new(move |commands, frame| {
        kernel.dispatch_over(commands, &frame.setup.maps.stale_chunks);
        Ok(())
    }))
}
