//! A buffer and a texture in the same memory, which wgpu has no way to ask for.

use ash::vk;
use wgpu::hal::{self, api::Vulkan};

use super::WIDTH;

/// A zeroed storage buffer and its twin, unless it is too large for that or memory is short.
pub(in crate::gpu) fn buffer_with_twin(
    device: &wgpu::Device,
    descriptor: &wgpu::BufferDescriptor,
) -> Option<(wgpu::Buffer, wgpu::TextureView)> {
    let rows = u32::try_from(descriptor.size.div_ceil(u64::from(WIDTH) * 16)).ok()?;
    let most_rows = device.limits().max_texture_dimension_2d;
    if !(1..=most_rows).contains(&rows) {
        return None;
    }
    // The driver would compile a shader again for a height that is a power of two.
    let height = (rows | 1).clamp(3, most_rows);
    let texture = wgpu::TextureDescriptor {
        label: descriptor.label,
        size: wgpu::Extent3d { width: WIDTH, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Uint,
        usage: wgpu::TextureUsages::STORAGE_BINDING,
        view_formats: &[],
    };
    let hal_texture = hal::TextureDescriptor {
        label: texture.label,
        size: texture.size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: texture.dimension,
        format: texture.format,
        usage: wgpu::TextureUses::STORAGE_READ_ONLY,
        memory_flags: hal::MemoryFlags::empty(),
        view_formats: vec![],
    };
    // SAFETY: both are made on this device, as their descriptors say, and zeroed. wgpu takes over all three
    // handles, and frees the memory with the buffer. A shader that binds the twin binds that too.
    unsafe {
        let vulkan = device.as_hal::<Vulkan>()?;
        let mut shared = Shared::default();
        if shared.allocate(vulkan.raw_device(), descriptor, height).is_err() {
            shared.free(vulkan.raw_device());
            return None;
        }
        let Shared { buffer, image, memory } = shared;
        let buffer = hal::vulkan::Buffer::from_raw_managed(buffer, memory, 0, descriptor.size);
        let borrowed = hal::vulkan::TextureMemory::External;
        let twin = vulkan.texture_from_raw(image, &hal_texture, None, borrowed);
        let twin = device.create_texture_from_hal::<Vulkan>(twin, &texture);
        let buffer = device.create_buffer_from_hal::<Vulkan>(buffer, descriptor);
        Some((buffer, twin.create_view(&Default::default())))
    }
}

/// Each is null until it is made.
#[derive(Default)]
struct Shared {
    buffer: vk::Buffer,
    image: vk::Image,
    memory: vk::DeviceMemory,
}

impl Shared {
    unsafe fn allocate(
        &mut self,
        device: &ash::Device,
        descriptor: &wgpu::BufferDescriptor,
        height: u32,
    ) -> Result<(), vk::Result> {
        use vk::BufferUsageFlags as Usage;
        let copies = Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        let usage = copies | Usage::STORAGE_BUFFER | Usage::UNIFORM_BUFFER | Usage::INDIRECT_BUFFER;
        let buffer = vk::BufferCreateInfo::default().size(descriptor.size).usage(usage);
        let image = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(vk::Format::R32G32B32A32_UINT)
            .extent(vk::Extent3D { width: WIDTH, height, depth: 1 })
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .tiling(vk::ImageTiling::LINEAR)
            .usage(vk::ImageUsageFlags::STORAGE);
        // SAFETY: the image is the larger, and lavapipe has one type of memory, which the host can map.
        unsafe {
            self.buffer = device.create_buffer(&buffer, None)?;
            self.image = device.create_image(&image, None)?;
            let bytes = device.get_image_memory_requirements(self.image).size;
            let memory = vk::MemoryAllocateInfo::default().allocation_size(bytes);
            self.memory = device.allocate_memory(&memory, None)?;
            let mapped = device.map_memory(self.memory, 0, bytes, vk::MemoryMapFlags::empty())?;
            mapped.cast::<u8>().write_bytes(0, bytes as usize);
            device.unmap_memory(self.memory);
            device.bind_buffer_memory(self.buffer, self.memory, 0)?;
            device.bind_image_memory(self.image, self.memory, 0)
        }
    }

    unsafe fn free(self, device: &ash::Device) {
        // SAFETY: nothing else has them, and Vulkan ignores a null handle.
        unsafe {
            device.destroy_buffer(self.buffer, None);
            device.destroy_image(self.image, None);
            device.free_memory(self.memory, None);
        }
    }
}
