//! The pass that measures the rim. Reads the ground and the top cells along the world's edge, and
//! writes `rim`, from which the landscape learns how to meet that edge.

use glam::{Vec3, Vec4};
use zandbak_compute::gpu::WgslStruct;
use zandbak_compute::{GpuError, Part, Shader, part, wgsl_constants, wgsl_struct};

use super::MAPS;
use crate::pass::{Pass, Recorder, Setup};

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };
/// The type of `rim`, and `rim_place`.
pub(crate) const RIM: Part = Part::All(&[
    Part::Struct(Rim::layout),
    wgsl_constants!(RIM_SAMPLES: u32 = RIM_SAMPLES as u32),
    part!("edge.wgsl"),
]);

const SHADER: Shader = Shader { label: "measure rim", parts: &[MAPS, RIM, part!("rim.wgsl")] };

const RIM_SAMPLES: usize = 256;

wgsl_struct! {
    pub(super) struct Rim {
        color: Vec3,
        mean_height: f32,
        /// Around the edge: the ground's slope, its height, and the mean height nearby.
        samples: [Vec4; RIM_SAMPLES],
    }
}

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let kernel = setup.kernel(&SHADER, "main", &[])?;
    Ok(Box::new(move |commands, _| {
        kernel.dispatch(commands, [1; 3]);
        Ok(())
    }))
}
