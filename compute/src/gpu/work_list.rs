//! Lists that one pass fills and the next is dispatched over, with no trip to the CPU.

use super::{Buffer, Commands, Declarations, Gpu, WgslType};

/// The most workgroups that a dispatch takes along one axis.
const MOST_GROUPS: u32 = 65_535;
const GROUP_SIZE: u32 = 64;

/// What a dispatch over a list gives to each item.
#[derive(Clone, Copy)]
pub enum Share {
    /// One thread. The reader's workgroups are of `LIST_GROUP_SIZE`, and a thread finds its item
    /// with `has_item` and `item_of`, from its global id. It binds the list as [`WorkList::WORK`].
    Thread,
    /// This many workgroups, along `y`. Their item is at `workgroup_id.x`.
    Groups(u32),
}

/// How a list is named and dispatched.
#[derive(Clone, Copy)]
pub struct ListShape {
    /// The WGSL variable, which has `count` and `items`.
    pub name: &'static str,
    /// What each item gets.
    pub share: Share,
}

impl ListShape {
    /// WGSL for the pass that fills the list, with `push_NAME(item)`. `reserve_NAME(count)` gives
    /// the first of several adjacent slots instead.
    pub fn writer<T: WgslType>(&self) -> String {
        let (name, item) = (self.name, T::name());
        let grow_dispatch = match self.share {
            Share::Groups(_) => format!("atomicAdd(&{name}.groups_x, count);"),
            Share::Thread => format!(
                "let groups = (vec2u(first, first + count) + {GROUP_SIZE}u - 1u) / {GROUP_SIZE}u;
    if groups.y > groups.x {{
        atomicMax(&{name}.groups_x, min(groups.y, {MOST_GROUPS}u));
        atomicMax(&{name}.groups_y, (groups.y - 1u) / {MOST_GROUPS}u + 1u);
    }}"
            ),
        };
        let functions = format!(
            "fn reserve_{name}(count: u32) -> u32 {{
    let first = atomicAdd(&{name}.count, count);
    {grow_dispatch}
    return first;
}}
fn push_{name}(item: {item}) {{ {name}.items[reserve_{name}(1u)] = item; }}\n"
        );
        self.variable::<T>("read_write", "atomic<u32>") + &functions
    }

    /// WGSL for a pass that is dispatched over the list.
    pub fn reader<T: WgslType>(&self) -> String {
        let (work, item) = (WorkList::WORK, T::name());
        match self.share {
            Share::Groups(_) => self.variable::<T>("read", "u32"),
            Share::Thread => Self { name: work, ..*self }.variable::<T>("read", "u32") + &format!(
                "const LIST_GROUP_SIZE = {GROUP_SIZE}u;
fn slot_of(thread: vec3u) -> u32 {{ return thread.y * {MOST_GROUPS}u * LIST_GROUP_SIZE + thread.x; }}
fn has_item(thread: vec3u) -> bool {{ return slot_of(thread) < {work}.count; }}
fn item_of(thread: vec3u) -> {item} {{ return {work}.items[slot_of(thread)]; }}\n"
            ),
        }
    }

    fn variable<T: WgslType>(&self, access: &str, counter: &str) -> String {
        let name = self.name;
        let list = self.declaration::<T>(counter);
        format!("{list}var<storage, {access}> {name}: List_{name};\n")
    }

    fn declaration<T: WgslType>(&self, counter: &str) -> String {
        let head =
            format!("count: {counter}, groups_x: {counter}, groups_y: {counter}, groups_z: u32");
        format!("struct List_{} {{ {head}, items: array<{}> }}\n", self.name, T::name())
    }
}

impl Declarations {
    /// Declares a list for the pass that fills it, with `push_NAME` and `reserve_NAME`.
    pub fn list_writer<T: WgslType>(&mut self, list: ListShape) -> &mut Self {
        self.structure::<T>().code(list.writer::<T>())
    }

    /// Declares a list for a pass that is dispatched over it: see [`Share`].
    pub fn list_reader<T: WgslType>(&mut self, list: ListShape) -> &mut Self {
        self.structure::<T>().code(list.reader::<T>())
    }
}

/// A count, dispatch arguments and items, in one buffer.
#[derive(Clone)]
pub struct WorkList {
    /// The count is its first word.
    pub buffer: Buffer,
    shape: ListShape,
}

impl WorkList {
    /// The WGSL variable of a list whose items each get a thread, in the pass that reads it.
    pub const WORK: &str = "work";
    /// Where its items start, in bytes.
    pub const ITEMS_OFFSET: u64 = 16;
    pub(super) const ARGUMENTS_OFFSET: u64 = 4;

    /// An empty list. Nothing checks `capacity`: it must be the most that can ever be pushed.
    pub fn new<T: WgslType>(gpu: &Gpu, shape: ListShape, capacity: usize) -> Self {
        let head = match shape.share {
            Share::Thread => [0, 0, 0, 1],
            Share::Groups(groups_y) => [0, 0, groups_y, 1],
        };
        // A three-component vector takes the room of four.
        let stride = if T::name().starts_with("vec3") { 16 } else { size_of::<T>() };
        let bytes = (size_of_val(&head) + capacity * stride) as u64;
        let layout = T::declaration() + &shape.declaration::<T>("u32");
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::INDIRECT;
        let buffer = gpu.buffer(&shape.name.replace('_', " "), layout, bytes, usage);
        gpu.queue.write_buffer(&buffer, 0, bytemuck::bytes_of(&head));
        Self { buffer, shape }
    }

    /// Its WGSL variable.
    pub fn name(&self) -> &'static str {
        self.shape.name
    }

    /// Empties it.
    pub fn clear(&self, commands: &mut Commands) {
        let counters = match self.shape.share {
            Share::Thread => size_of::<[u32; 3]>(),
            Share::Groups(_) => size_of::<[u32; 2]>(),
        };
        commands.encoder.clear_buffer(&self.buffer, 0, Some(counters as u64));
    }

    /// Fills a list of words, with workgroups for each, from the host.
    pub fn fill(&self, gpu: &Gpu, items: &[u32]) {
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&[items.len() as u32; 2]));
        gpu.queue.write_buffer(&self.buffer, Self::ITEMS_OFFSET, bytemuck::cast_slice(items));
    }
}
