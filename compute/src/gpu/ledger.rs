//! Labelled buffers and textures, and the ledger that knows which of them are alive.

use std::ops::Deref;
use std::sync::{Arc, Weak};

use bytemuck::Pod;
use wgpu::BufferUsages;

use super::{Gpu, WgslType, lock, texels};

/// A labelled buffer. Clones share it.
#[derive(Clone)]
pub struct Buffer(Arc<BufferEntry>);

struct BufferEntry {
    buffer: wgpu::Buffer,
    twin: Option<wgpu::TextureView>,
    label: String,
    layout: String,
}

impl Buffer {
    /// Its name in RenderDoc and in raw dumps.
    pub fn label(&self) -> &str {
        &self.0.label
    }

    /// What it holds, in WGSL.
    pub fn layout(&self) -> &str {
        &self.0.layout
    }

    pub(super) fn twin(&self) -> Option<&wgpu::TextureView> {
        self.0.twin.as_ref()
    }
}

impl Deref for Buffer {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        &self.0.buffer
    }
}

/// A labelled texture, with a view of the whole of it. Clones share it.
#[derive(Clone)]
pub struct Texture(Arc<wgpu::TextureView>);

impl Texture {
    /// The view, for attachments.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.0
    }

    fn bytes(&self) -> u64 {
        let level = |mip| {
            self.format()
                .theoretical_memory_footprint(self.size().mip_level_size(mip, self.dimension()))
        };
        (0..self.mip_level_count()).map(level).sum::<u64>() * u64::from(self.sample_count())
    }
}

impl Deref for Texture {
    type Target = wgpu::Texture;

    fn deref(&self) -> &wgpu::Texture {
        self.0.texture()
    }
}

#[derive(Default)]
pub(super) struct Ledger {
    buffers: Vec<Weak<BufferEntry>>,
    textures: Vec<Weak<wgpu::TextureView>>,
}

fn enter<T>(list: &mut Vec<Weak<T>>, item: T) -> Arc<T> {
    let item = Arc::new(item);
    list.retain(|entry| entry.strong_count() > 0);
    list.push(Arc::downgrade(&item));
    item
}

impl Gpu {
    /// The same device, with its own account of buffers and textures: one for each world.
    pub fn with_new_ledger(&self) -> Self {
        Self { ledger: Arc::default(), ..self.clone() }
    }

    /// A zeroed buffer that can be copied to and from. `layout` says in WGSL what it holds.
    pub fn buffer(&self, label: &str, layout: String, bytes: u64, usage: BufferUsages) -> Buffer {
        let descriptor = wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes,
            usage: usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        };
        let has_twin = self.has_twins && usage.contains(BufferUsages::STORAGE);
        let pair = has_twin.then(|| texels::buffer_with_twin(&self.device, &descriptor));
        let (buffer, twin) = pair.flatten().unzip();
        let buffer = buffer.unwrap_or_else(|| self.device.create_buffer(&descriptor));
        Buffer(enter(
            &mut lock(&self.ledger).buffers,
            BufferEntry { buffer, twin, label: label.into(), layout },
        ))
    }

    /// A zeroed storage buffer of `count` items, and at least one.
    pub fn storage<T: WgslType>(&self, label: &str, count: usize) -> Buffer {
        let layout = format!("{}array<{}>", T::declaration(), T::name());
        self.buffer(label, layout, (count.max(1) * size_of::<T>()) as u64, BufferUsages::STORAGE)
    }

    /// A zeroed storage buffer for one `T` that starts with the arguments of a dispatch.
    pub fn indirect<T: WgslType>(&self, label: &str) -> Buffer {
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT;
        self.buffer(label, T::declaration() + &T::name(), size_of::<T>() as u64, usage)
    }

    /// A storage buffer that starts as `items`.
    pub fn storage_from<T: WgslType + Pod>(&self, label: &str, items: &[T]) -> Buffer {
        let buffer = self.storage::<T>(label, items.len());
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
        buffer
    }

    /// A uniform buffer that starts as `value`.
    pub fn uniform<T: WgslType + Pod>(&self, label: &str, value: &T) -> Buffer {
        let bytes = size_of::<T>().next_multiple_of(16) as u64;
        let buffer =
            self.buffer(label, T::declaration() + &T::name(), bytes, BufferUsages::UNIFORM);
        self.queue.write_buffer(&buffer, 0, bytemuck::bytes_of(value));
        buffer
    }

    /// A texture that counts towards [`Gpu::bytes_held`].
    pub fn texture(&self, descriptor: &wgpu::TextureDescriptor) -> Texture {
        let whole = wgpu::TextureViewDescriptor { label: descriptor.label, ..Default::default() };
        let view = self.device.create_texture(descriptor).create_view(&whole);
        Texture(enter(&mut lock(&self.ledger).textures, view))
    }

    /// Every live buffer on this ledger, oldest first.
    pub fn buffers(&self) -> Vec<Buffer> {
        lock(&self.ledger).buffers.iter().filter_map(Weak::upgrade).map(Buffer).collect()
    }

    /// The size of every live buffer and texture on this ledger.
    pub fn bytes_held(&self) -> u64 {
        let in_buffers: u64 = self.buffers().iter().map(|buffer| buffer.size()).sum();
        let ledger = lock(&self.ledger);
        let textures = ledger.textures.iter().filter_map(Weak::upgrade).map(Texture);
        in_buffers + textures.map(|texture| texture.bytes()).sum::<u64>()
    }
}
