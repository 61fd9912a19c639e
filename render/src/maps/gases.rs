//! The pass that maps the gases. Reads the cells of gassy chunks, and writes the mean body and glow
//! of each block, because a march needs a volume that it can filter.

use zandbak_compute::{GpuError, Shader, part};

use super::{BASE, IS_VISIBLE_GAS, READ_GASSY_CHUNKS};
use crate::pass::{Pass, Recorder, Setup};

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader {
    label: "map gases",
    parts: &[BASE, IS_VISIBLE_GAS, READ_GASSY_CHUNKS, part!("gases.wgsl")],
};

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let kernel = setup.kernel(&SHADER, "main", &[])?;
    Ok(Box::new(move |commands, frame| {
        kernel.dispatch_over(commands, &frame.setup.maps.gassy_chunks);
        Ok(())
    }))
}
