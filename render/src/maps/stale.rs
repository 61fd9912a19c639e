//! The pass that lists what is stale. Reads each chunk's changes, and writes the lists of the chunks
//! to survey and of the columns whose ground must be smoothed. A world at rest leaves both empty.

use glam::IVec2;
use zandbak_compute::parts::CHANGES;
use zandbak_compute::{GpuError, Part, Shader, part};

use super::{BASE, STALE_CHUNKS, STALE_COLUMNS, column_count, groups};
use crate::pass::{Pass, Recorder, Setup};

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader {
    label: "list stale chunks",
    parts: &[
        BASE,
        CHANGES,
        Part::Generated(|| STALE_CHUNKS.writer::<u32>() + &STALE_COLUMNS.writer::<IVec2>()),
        part!("stale.wgsl"),
    ],
};

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let listed = setup.shop.gpu.storage::<u32>("listed columns", column_count(&setup.shop.grid));
    let kernel = setup.kernel(&SHADER, "main", &[("listed_columns", listed.binding())])?;
    let groups = groups(&setup.shop.grid, 1);
    Ok(Box::new(move |commands, frame| {
        frame.setup.maps.stale_chunks.clear(commands);
        frame.setup.maps.stale_columns.clear(commands);
        commands.encoder.clear_buffer(&listed, 0, None);
        kernel.dispatch(commands, groups);
        Ok(())
    }))
}
