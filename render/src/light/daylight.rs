//! The daylight pass. Reads the sun's height, and writes `daylight`, the hour's palette. It is one
//! thread of a shader, so that the day's colours can be tuned in a running window.

use zandbak_compute::{GpuError, Shader, part};

use crate::common::{DAYLIGHT, SCENE};
use crate::pass::{Pass, Recorder, Setup};

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader =
    Shader { label: "mix daylight", parts: &[SCENE, DAYLIGHT, part!("daylight.wgsl")] };

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let kernel = setup.kernel(&SHADER, "main", &[])?;
    Ok(Box::new(move |commands, _| {
        kernel.dispatch(commands, [1; 3]);
        Ok(())
    }))
}
