//! The two kernels that the benchmark measures the tick against. Neither is ever tuned.

use wgpu::util::DeviceExt;

use crate::gpu::largest_buffer;
use crate::random::hash;
use crate::{Gpu, GpuError};

/// The yardsticks' own codes.
const AIR: u8 = 4;
const SAND: u8 = 18;

/// A kernel to compare with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yardstick {
    /// The textbook Margolus kernel: a word a cell, a thread a block, and no bookkeeping.
    Baseline,
    /// Reads and writes a byte a cell, and decides nothing.
    Floor,
}

/// A yardstick with its world: a cube whose top half is 50% sand.
pub struct YardstickRun {
    gpu: Gpu,
    pipeline: wgpu::ComputePipeline,
    cells: wgpu::Buffer,
    groups: [u32; 3],
    tick: u32,
}

impl Yardstick {
    /// Its WGSL for a cube of this side.
    pub fn source(self, side: u32) -> String {
        let kernel = match self {
            Self::Baseline => include_str!("textbook.wgsl"),
            Self::Floor => include_str!("floor.wgsl"),
        };
        format!("const SIDE = {side}u;\n{}{kernel}", include_str!("common.wgsl"))
    }

    /// Whether it can run a cube of this side, which must be a multiple of 16, on this adapter.
    pub fn fits(self, gpu: &Gpu, side: u32) -> bool {
        let bytes = u64::from(side).pow(3) * self.cell_bytes() as u64;
        side.is_multiple_of(16) && bytes <= largest_buffer(&gpu.device.limits())
    }

    fn cell_bytes(self) -> usize {
        match self {
            Self::Baseline => 4,
            Self::Floor => 1,
        }
    }

    /// Readies a cube that [fits](Self::fits).
    pub fn start(self, gpu: &Gpu, side: u32) -> YardstickRun {
        let threads = match self {
            Self::Baseline => [side / 2; 3],
            Self::Floor => [side, side, 1],
        };
        let (count, cell_bytes) = ((side as usize).pow(3), self.cell_bytes());
        let mut contents = vec![0; count * cell_bytes];
        for (at, cell) in contents.iter_mut().step_by(cell_bytes).enumerate() {
            *cell = if at >= count / 2 && hash(at as u32) & 1 == 0 { SAND } else { AIR };
        }
        let label = Some("yardstick");
        let source = wgpu::ShaderSource::Wgsl(self.source(side).into());
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label,
            layout: None,
            module: &gpu
                .device
                .create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let cells = gpu.buffer(
            "yardstick cells",
            String::new(),
            contents.len() as u64,
            wgpu::BufferUsages::STORAGE,
        );
        gpu.queue.write_buffer(&cells, 0, &contents);
        let groups = [threads[0].div_ceil(64), threads[1], threads[2]];
        YardstickRun { gpu: gpu.clone(), pipeline, cells: (*cells).clone(), groups, tick: 0 }
    }
}

impl YardstickRun {
    /// Readies `ticks` more ticks. The closure runs them in one pass and waits, and is all that is timed.
    pub fn prepare(&mut self, ticks: u32) -> impl FnOnce() -> Result<(), GpuError> {
        let bindings: Vec<_> =
            (self.tick..self.tick + ticks).map(|tick| self.bindings(tick)).collect();
        self.tick += ticks;
        move || {
            let mut commands = self.gpu.commands("yardstick");
            commands.compute_pass("yardstick", |pass| {
                pass.set_pipeline(&self.pipeline);
                for tick in &bindings {
                    pass.set_bind_group(0, tick, &[]);
                    pass.dispatch_workgroups(self.groups[0], self.groups[1], self.groups[2]);
                }
            });
            commands.submit()?.wait()
        }
    }

    fn bindings(&self, tick: u32) -> wgpu::BindGroup {
        let (device, label) = (&self.gpu.device, Some("yardstick tick"));
        let (contents, usage) = (&tick.to_le_bytes(), wgpu::BufferUsages::UNIFORM);
        let tick =
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label, contents, usage });
        let entries = [(0, &self.cells), (1, &tick)].map(|(binding, buffer)| {
            wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() }
        });
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &entries,
        })
    }
}
