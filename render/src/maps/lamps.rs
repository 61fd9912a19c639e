//! The pass that maps the light of what glows. Reads the notes of the listed lamps, and writes the
//! light and its direction in each block, so that a pixel pays the same for one fire as for a hundred.

use zandbak_compute::{GpuError, Part, Shader, part};

use super::{BASE, LAMPS, blocks_in_chunk, groups, lamp_block};
use crate::pass::{Pass, Recorder, Setup};

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader {
    label: "map lamplight",
    parts: &[BASE, Part::Generated(|| LAMPS.reader::<u32>()), part!("lamps.wgsl")],
};

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let kernel = setup.kernel(&SHADER, "main", &[])?;
    let groups = groups(&setup.shop.grid, blocks_in_chunk(lamp_block(&setup.shop.grid)));
    Ok(Box::new(move |commands, _| {
        kernel.dispatch(commands, groups);
        Ok(())
    }))
}
