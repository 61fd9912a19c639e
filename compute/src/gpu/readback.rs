//! Bringing bytes back from the GPU, now or when they are ready.

use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytemuck::Pod;

use super::{Commands, Gpu, GpuError};

/// Bytes on their way back. They arrive after the commands that asked for them are submitted.
pub struct Readback {
    gpu: Gpu,
    staging: wgpu::Buffer,
    mapped: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
    /// For a texture: the bytes in a row, and from one row to the next.
    rows: Option<(usize, usize)>,
}

impl Commands {
    /// Asks for these bytes of `buffer`, as they are at this point in the commands.
    pub fn read(&mut self, buffer: &wgpu::Buffer, bytes: Range<u64>) -> Readback {
        self.read_parts(vec![(buffer, bytes)])
    }

    /// The same for several stretches of buffers, which arrive joined.
    pub fn read_parts(&mut self, mut parts: Vec<(&wgpu::Buffer, Range<u64>)>) -> Readback {
        parts.dedup_by(|next, run| {
            let follows = next.0 == run.0 && next.1.start == run.1.end;
            run.1.end = if follows { next.1.end } else { run.1.end };
            follows
        });
        let readback = self.readback(parts.iter().map(|(_, at)| at.end - at.start).sum(), None);
        let mut offset = 0;
        for (buffer, Range { start, end }) in parts {
            let size = end - start;
            self.encoder.copy_buffer_to_buffer(buffer, start, &readback.staging, offset, size);
            offset += size;
        }
        readback
    }

    /// Asks for a 2D colour texture, as it is at this point in the commands. Rows arrive unpadded.
    pub fn read_texture(&mut self, texture: &wgpu::Texture) -> Readback {
        let row = texture.width() * texture.format().block_copy_size(None).unwrap_or_default();
        let pitch = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let readback = self.readback(
            u64::from(pitch) * u64::from(texture.height()),
            Some((row as usize, pitch as usize)),
        );
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..Default::default() };
        let target = wgpu::TexelCopyBufferInfo { buffer: &readback.staging, layout };
        self.encoder.copy_texture_to_buffer(texture.as_image_copy(), target, texture.size());
        readback
    }

    fn readback(&mut self, size: u64, rows: Option<(usize, usize)>) -> Readback {
        let staging = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mapped = Arc::new(OnceLock::new());
        let outcome = mapped.clone();
        self.encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., move |result| {
            outcome.get_or_init(|| result);
        });
        Readback { gpu: self.gpu.clone(), staging, mapped, rows }
    }
}

impl Readback {
    /// Whether [`Readback::take`] would return at once, as of the last [`Gpu::poll`].
    pub fn is_ready(&self) -> bool {
        self.mapped.get().is_some()
    }

    /// Sleeps until it is ready. This is for other threads: while one waits on the device, wgpu lets
    /// none submit.
    pub fn idle_until_ready(self) -> Result<Self, GpuError> {
        self.gpu.poll()?;
        while !self.is_ready() {
            std::thread::sleep(Duration::from_millis(1));
            self.gpu.poll()?;
        }
        Ok(self)
    }

    /// How many bytes were asked for.
    pub fn length(&self) -> usize {
        self.staging.size() as usize
    }

    /// The data, waiting for it if need be.
    pub fn take<T: Pod>(self) -> Result<Vec<T>, GpuError> {
        let rows = self.rows;
        self.view(|bytes| match rows {
            None => bytemuck::pod_collect_to_vec(bytes),
            Some((row, pitch)) => {
                let rows: Vec<&[u8]> = bytes.chunks(pitch).map(|padded| &padded[..row]).collect();
                bytemuck::pod_collect_to_vec(&rows.concat())
            }
        })
    }

    /// Shows a buffer's bytes to `read` without copying them, waiting for them if need be.
    pub fn view<T>(self, read: impl FnOnce(&[u8]) -> T) -> Result<T, GpuError> {
        // Another thread's poll may be about to run our callback, so one wait is not proof.
        while !self.is_ready() {
            self.gpu.wait()?;
        }
        self.gpu.check()?;
        if let Some(Err(cause)) = self.mapped.get() {
            return Err(GpuError::Lost(cause.to_string()));
        }
        Ok(read(&self.gpu.survive(|| self.staging.get_mapped_range(..))?))
    }
}

impl Gpu {
    /// The whole of `buffer`, after everything that was submitted.
    pub fn read<T: Pod>(&self, buffer: &wgpu::Buffer) -> Result<Vec<T>, GpuError> {
        let mut commands = self.commands("read back");
        let readback = commands.read(buffer, 0..buffer.size());
        commands.submit()?;
        readback.take()
    }
}
