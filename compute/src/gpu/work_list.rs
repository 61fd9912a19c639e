//! Lists that one pass fills and the next is dispatched over, with no trip to the CPU.

use super::{Buffer, Commands, Gpu, WgslType};

/// How a list is named, and how its items map to workgroups.
#[derive(Clone, Copy)]
pub struct ListShape {
    /// The WGSL variable, which has `count` and `items`. It is filled with `push_NAME(item)`.
    pub name: &'static str,
    /// Its binding in every shader.
    pub binding: u32,
    /// How many items share one step of `workgroup_id.x`.
    pub items_per_group: u32,
    /// The range of `workgroup_id.y`.
    pub groups_y: u32,
}

impl ListShape {
    /// WGSL for the pass that fills the list.
    pub fn writer<T: WgslType>(&self) -> String {
        let Self { name, items_per_group, .. } = self;
        let push = format!(
            "fn push_{name}(item: {}) {{
    let slot = atomicAdd(&{name}.count, 1u);
    {name}.items[slot] = item;
    if slot % {items_per_group}u == 0u {{ atomicAdd(&{name}.groups_x, 1u); }}
}}\n",
            T::name()
        );
        self.variable::<T>("read_write", "atomic<u32>") + &push
    }

    /// WGSL for a pass that is dispatched over the list.
    pub fn reader<T: WgslType>(&self) -> String {
        self.variable::<T>("read", "u32")
    }

    fn variable<T: WgslType>(&self, access: &str, counter: &str) -> String {
        let Self { name, binding, .. } = self;
        let list = self.declaration::<T>(counter);
        format!("{list}@group(0) @binding({binding}) var<storage, {access}> {name}: List_{name};\n")
    }

    fn declaration<T: WgslType>(&self, counter: &str) -> String {
        let head = format!("count: {counter}, groups_x: {counter}, groups_y: u32, groups_z: u32");
        format!("struct List_{} {{ {head}, items: array<{}> }}\n", self.name, T::name())
    }
}

/// A count, dispatch arguments and items, in one buffer.
#[derive(Clone)]
pub struct WorkList {
    /// The count is its first word.
    pub buffer: Buffer,
    name: &'static str,
}

impl WorkList {
    pub(super) const ARGUMENTS_OFFSET: u64 = 4;

    /// An empty list. Nothing checks `capacity`: it must be the most that can ever be pushed.
    pub fn new<T: WgslType>(gpu: &Gpu, shape: ListShape, capacity: usize) -> Self {
        let head = [0, 0, shape.groups_y, 1];
        // A three-component vector takes the room of four.
        let stride = if T::name().starts_with("vec3") { 16 } else { size_of::<T>() };
        let bytes = (size_of_val(&head) + capacity * stride) as u64;
        let layout = T::declaration() + &shape.declaration::<T>("u32");
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::INDIRECT;
        let buffer = gpu.buffer(&shape.name.replace('_', " "), layout, bytes, usage);
        gpu.queue.write_buffer(&buffer, 0, bytemuck::bytes_of(&head));
        Self { buffer, name: shape.name }
    }

    /// Empties it.
    pub fn clear(&self, commands: &mut Commands) {
        commands.encoder.clear_buffer(&self.buffer, 0, Some(8));
    }

    /// Fills a list of words, with a workgroup for each, from the host.
    pub fn fill(&self, gpu: &Gpu, items: &[u32]) {
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&[items.len() as u32; 2]));
        gpu.queue.write_buffer(
            &self.buffer,
            size_of::<[u32; 4]>() as u64,
            bytemuck::cast_slice(items),
        );
    }

    /// Its entry in [`super::Bindings`].
    pub fn binding(&self) -> (&str, wgpu::BindingResource<'_>) {
        (self.name, self.buffer.binding())
    }
}
