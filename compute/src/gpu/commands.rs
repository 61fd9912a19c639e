//! Recording work as labelled, timed passes in nested groups.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use wgpu::util::StagingBelt;

use super::profiler::Timer;
use super::{Gpu, GpuError};

/// Work that is being recorded for one submission.
pub struct Commands {
    /// For copies and clears.
    pub encoder: wgpu::CommandEncoder,
    pub(super) gpu: Gpu,
    timer: Option<Timer>,
    fused: Option<wgpu::ComputePass<'static>>,
    label: String,
    groups: Vec<String>,
    group_just_ended: bool,
    staging: StagingBelt,
    staged_bytes: u64,
}

const STAGING_BLOCK_BYTES: u64 = 64 << 10;
/// Past this, what was recorded is run before more is staged, so that a huge edit needs no more memory.
const MOST_STAGED_BYTES: u64 = 32 << 20;

/// Work that the GPU has been given.
pub struct Submission {
    gpu: Gpu,
    index: wgpu::SubmissionIndex,
    done: Arc<AtomicBool>,
}

impl Gpu {
    /// Starts recording.
    pub fn commands(&self, label: &str) -> Commands {
        if self.profiler.is_short_of_timers() {
            // A fault is kept, and reported by `submit`.
            _ = self.wait();
        }
        let encoder = self
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) });
        Commands {
            encoder,
            gpu: self.clone(),
            timer: self.profiler.timer(),
            label: label.into(),
            groups: Vec::new(),
            fused: None,
            group_just_ended: false,
            staging: StagingBelt::new(self.device.clone(), STAGING_BLOCK_BYTES),
            staged_bytes: 0,
        }
    }
}

impl Commands {
    /// Nests what `record` adds under `label`, in RenderDoc's event list.
    pub fn group<T>(&mut self, label: &str, record: impl FnOnce(&mut Self) -> T) -> T {
        if std::mem::take(&mut self.group_just_ended) {
            // Mesa 22 crashes if a group begins in the Vulkan command buffer that ended one begun
            // in another. wgpu starts a new buffer for each pass, even an empty one.
            drop(self.encoder.begin_compute_pass(&Default::default()));
        }
        self.encoder.push_debug_group(label);
        self.groups.push(label.into());
        let recorded = record(self);
        self.groups.pop();
        self.encoder.pop_debug_group();
        self.group_just_ended = true;
        recorded
    }

    /// Writes `bytes` at `offset` in `buffer`, at this point in the commands. The queue's own
    /// writes all happen before the commands start.
    pub fn upload(&mut self, buffer: &wgpu::Buffer, offset: u64, bytes: &[u8]) {
        let Some(size) = wgpu::BufferSize::new(bytes.len() as u64) else { return };
        // A fault is kept, and reported by `submit`.
        let stage = || self.staging.write_buffer(&mut self.encoder, buffer, offset, size);
        if let Ok(mut staged) = self.gpu.survive(stage) {
            staged.copy_from_slice(bytes);
            self.staged_bytes += size.get();
        }
    }

    /// Runs what was recorded, if it has staged a lot, and carries on in the same groups.
    pub fn flush_if_large(&mut self) -> Result<(), GpuError> {
        if self.staged_bytes < MOST_STAGED_BYTES {
            return Ok(());
        }
        let mut full = std::mem::replace(self, self.gpu.commands(&self.label));
        for group in std::mem::take(&mut full.groups) {
            full.encoder.pop_debug_group();
            self.encoder.push_debug_group(&group);
            self.groups.push(group);
        }
        full.submit()?.wait()
    }

    /// A group of nothing but compute passes. Unless they are being timed, wgpu sees them as one,
    /// which spares it two command buffers for each.
    pub fn fused(&mut self, label: &str, record: impl FnOnce(&mut Self)) {
        if self.timer.is_some() {
            return self.group(label, record);
        }
        let descriptor = wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes: None };
        self.fused = Some(self.encoder.begin_compute_pass(&descriptor).forget_lifetime());
        record(self);
        (self.fused, self.group_just_ended) = (None, false);
    }

    /// Adds a compute pass.
    pub fn compute_pass(&mut self, label: &str, record: impl FnOnce(&mut wgpu::ComputePass)) {
        if let Some(pass) = &mut self.fused {
            pass.push_debug_group(label);
            record(pass);
            return pass.pop_debug_group();
        }
        self.timed(label, |encoder, query| {
            let timestamp_writes = query.and_then(|query| query.compute_pass_timestamp_writes());
            record(&mut encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
                label: Some(label),
                timestamp_writes,
            }));
        });
    }

    /// Adds a render pass.
    pub fn render_pass(
        &mut self,
        label: &str,
        colors: &[Option<wgpu::RenderPassColorAttachment>],
        depth: Option<wgpu::RenderPassDepthStencilAttachment>,
        record: impl FnOnce(&mut wgpu::RenderPass),
    ) {
        self.timed(label, |encoder, query| {
            record(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some(label),
                color_attachments: colors,
                depth_stencil_attachment: depth,
                timestamp_writes: query.and_then(|query| query.render_pass_timestamp_writes()),
                ..Default::default()
            }));
        });
    }

    fn timed(
        &mut self,
        label: &str,
        record: impl FnOnce(&mut wgpu::CommandEncoder, Option<&wgpu_profiler::GpuProfilerQuery>),
    ) {
        self.group_just_ended = false;
        let Some(timer) = &self.timer else {
            return record(&mut self.encoder, None);
        };
        let query = timer.begin_pass_query(label, &mut self.encoder);
        record(&mut self.encoder, Some(&query));
        timer.end_query(&mut self.encoder, query);
    }

    /// Hands the work to the GPU, without waiting for it.
    pub fn submit(mut self) -> Result<Submission, GpuError> {
        self.gpu.check()?;
        if let Some(timer) = &mut self.timer {
            timer.resolve_queries(&mut self.encoder);
        }
        self.staging.finish();
        let done = Arc::new(AtomicBool::new(false));
        let flag = done.clone();
        self.encoder.on_submitted_work_done(move || flag.store(true, Ordering::Release));
        let index = self.gpu.queue.submit([self.encoder.finish()]);
        if let Some(timer) = self.timer {
            self.gpu.profiler.submitted(timer);
        }
        self.gpu.check()?;
        Ok(Submission { gpu: self.gpu, index, done })
    }
}

impl Submission {
    /// Whether the GPU had finished it at the last [`Gpu::poll`].
    pub fn is_done(&self) -> bool {
        self.done.load(Ordering::Acquire)
    }

    /// Waits until the GPU has finished it.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.gpu.maintain(wgpu::PollType::Wait {
            submission_index: Some(self.index.clone()),
            timeout: None,
        })
    }
}
