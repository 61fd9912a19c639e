//! Buffers that grow with a world's content.
//!
//! The room is part of the world, and only the buffers behind it are the host's. A pass that is short
//! of it asks for more in a field, and has that a fixed number of ticks later. That is time enough for
//! the host to hear of it without waiting for the GPU, so no result depends on when it does.

use std::collections::VecDeque;

use bytemuck::Pod;

use crate::gpu::{Output, Readback};
use crate::{Field, Fields, GpuError, PassContext, Schedule};

/// From a pass's asking for room to its having it.
pub(crate) const GROWTH_TICKS: u32 = 128;
/// From one look at its request to the next.
const POLLING_TICKS: u32 = 32;

/// The requests that are on their way from the GPU. Each is the record that a field starts with.
#[derive(Default)]
pub(crate) struct Requests {
    /// The ticks that have been run, and how many had been at the last look.
    ticks: u64,
    last_polled: u64,
    /// Each has the earliest tick on which its room may be used.
    pending: VecDeque<(u64, Readback)>,
}

impl Requests {
    /// Those that have arrived, and any that the next `ticks` could use, which it waits for. Call it
    /// before each batch is recorded, once all earlier work is submitted.
    pub fn poll<T: Pod>(
        &mut self,
        schedule: &Schedule,
        field: &Field,
        ticks: u64,
    ) -> Result<Vec<T>, GpuError> {
        if self.ticks >= self.last_polled + u64::from(POLLING_TICKS) {
            let due = self.last_polled + u64::from(GROWTH_TICKS);
            self.pending.push_back((due, read_request::<T>(schedule, field)?));
            self.last_polled = self.ticks;
        }
        self.ticks += ticks;
        let heard = self.pending.iter().take_while(|(due, it)| *due < self.ticks || it.is_ready());
        let count = heard.count();
        self.pending.drain(..count).map(|(_, request)| Ok(request.take::<T>()?[0])).collect()
    }
}

/// Asks for the record that a field starts with.
pub(crate) fn read_request<T>(schedule: &Schedule, field: &Field) -> Result<Readback, GpuError> {
    let mut commands = schedule.context.gpu.commands("read room");
    let buffer = schedule.buffer(field.name)?;
    let request = commands.read(&buffer, 0..size_of::<T>() as u64);
    commands.submit()?;
    Ok(request)
}

/// The same record of a world that is not running.
pub(crate) fn saved_request<T: Pod>(fields: &Fields, field: &Field) -> T {
    let mut request = T::zeroed();
    let bytes = bytemuck::bytes_of_mut(&mut request).iter_mut();
    bytes.zip(fields.get(field)).for_each(|(to, &saved)| *to = saved);
    request
}

/// Puts larger outputs in the places of a schedule's own, with the same fields in them.
pub(crate) fn enlarge(
    schedule: &mut Schedule,
    outputs: impl FnOnce(&PassContext) -> Vec<Output>,
) -> Result<(), GpuError> {
    let gpu = schedule.context.gpu.clone();
    let outputs = gpu.attempt(|| Ok::<_, GpuError>(outputs(&schedule.context)))?;
    let mut commands = gpu.commands("grow");
    for output in outputs {
        let name = output.name();
        let old = schedule.buffer(name)?;
        schedule.replace(output)?;
        if Field::all().any(|field| field.name == name) {
            let new = schedule.buffer(name)?;
            commands.encoder.copy_buffer_to_buffer(&old, 0, &new, 0, old.size());
        }
    }
    commands.submit()?;
    schedule.refresh().map(drop)
}
