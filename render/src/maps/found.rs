//! The pass that lists what the survey found. Reads every chunk's notes, and writes the lists of
//! the chunks that hold gas and of those that glow, so that no later pass has to search for them.

use std::mem::offset_of;

use wgpu::util::DrawIndirectArgs;
use zandbak_compute::{GpuError, Part, Shader, part};

use super::{BASE, GASSY_CHUNKS, LAMPS, Maps, groups};
use crate::pass::{Pass, Recorder, Setup};

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader {
    label: "list gases and lamps",
    parts: &[
        BASE,
        Part::Generated(|| GASSY_CHUNKS.writer::<u32>() + &LAMPS.writer::<u32>()),
        part!("found.wgsl"),
    ],
};

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let kernel = setup.kernel(&SHADER, "main", &[])?;
    let groups = groups(&setup.shop.grid, 1);
    Ok(Box::new(move |commands, frame| {
        let Maps { gassy_chunks, lamps, gas_boxes, .. } = &frame.setup.maps;
        gassy_chunks.clear(commands);
        lamps.clear(commands);
        kernel.dispatch(commands, groups);
        // The list's count becomes the draw's count of instances.
        let (to, bytes) = (offset_of!(DrawIndirectArgs, instance_count), size_of::<u32>() as u64);
        commands.encoder.copy_buffer_to_buffer(
            &gassy_chunks.buffer,
            0,
            gas_boxes,
            to as u64,
            bytes,
        );
        Ok(())
    }))
}
