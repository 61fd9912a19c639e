//! Lists that come from the CPU with each frame, and are drawn as instances.

use std::marker::PhantomData;

use zandbak_compute::gpu::{Bindings, WgslStruct};
use zandbak_compute::{Buffer, Commands, Gpu, GpuError};

use crate::pipeline::{Attachments, Pipeline};

/// A buffer that grows to hold the list.
pub(crate) struct Instances<T> {
    pub buffer: Buffer,
    count: u32,
    item: PhantomData<T>,
}

impl<T: WgslStruct> Instances<T> {
    pub fn new(gpu: &Gpu, label: &str) -> Self {
        Self { buffer: gpu.storage::<T>(label, 1), count: 0, item: PhantomData }
    }

    pub fn upload(&mut self, gpu: &Gpu, commands: &mut Commands, items: impl Iterator<Item = T>) {
        let items: Vec<T> = items.collect();
        let bytes: &[u8] = bytemuck::cast_slice(&items);
        if bytes.len() as u64 > self.buffer.size() {
            self.buffer = gpu.storage::<T>(self.buffer.label(), items.len().next_power_of_two());
        }
        commands.upload(&self.buffer, 0, bytes);
        self.count = items.len() as u32;
    }

    /// Draws each with so many `vertices`. An empty list adds no render pass.
    pub fn draw(
        &self,
        commands: &mut Commands,
        pipeline: &Pipeline,
        bindings: &Bindings,
        attachments: Attachments,
        vertices: u32,
    ) -> Result<(), GpuError> {
        match self.count {
            0 => Ok(()),
            count => pipeline
                .draw(commands, bindings, attachments, |pass| pass.draw(0..vertices, 0..count)),
        }
    }
}
