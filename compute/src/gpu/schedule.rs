//! Compute passes as data, and a list of them compiled for one world.

use glam::UVec3;

use super::{Buffer, Commands, GpuError, Kernel, ListShape, Shader, WgslType, WorkList, Workshop};

/// One dispatch. It can use any pass's outputs, by the names of their WGSL variables.
pub(crate) struct Pass {
    pub shader: &'static Shader,
    pub entry: &'static str,
    /// Values for the shader's `override`s.
    pub constants: fn(&Workshop) -> Vec<(&'static str, f64)>,
    /// Makes the buffers and lists that belong to it.
    pub outputs: fn(&Workshop) -> Vec<Output>,
    pub work: Work,
}

/// A buffer that passes share.
pub(crate) enum Output {
    /// It lasts from one run to the next.
    Kept(&'static str, Buffer),
    /// It is zeroed as each run begins.
    Scratch(&'static str, Buffer),
    /// It is emptied as each run begins.
    List(WorkList),
}

/// What a pass is dispatched over.
pub(crate) enum Work {
    /// The items that an earlier pass listed.
    List(ListShape),
    /// This many workgroups, given the world's size in chunks.
    Groups(fn(UVec3) -> [u32; 3]),
}

impl Output {
    /// A list with room for an item a chunk.
    pub fn chunk_list<T: WgslType>(shop: &Workshop, shape: ListShape) -> Self {
        Self::List(WorkList::new::<T>(&shop.gpu, shape, shop.grid.chunk_count()))
    }
}

impl Pass {
    /// The `main` of `shader`, with no constants or outputs of its own.
    pub const fn new(shader: &'static Shader, work: Work) -> Self {
        Self { shader, entry: "main", constants: |_| Vec::new(), outputs: |_| Vec::new(), work }
    }
}

enum Dispatch {
    List(WorkList),
    Groups(fn(UVec3) -> [u32; 3]),
}

/// Compiled passes, in order, with all of their outputs.
pub(crate) struct Schedule {
    pub shop: Workshop,
    kernels: Vec<(Kernel, Dispatch)>,
    scratch: Vec<Buffer>,
    lists: Vec<WorkList>,
}

impl Schedule {
    pub fn new(mut shop: Workshop, passes: &[Pass]) -> Result<Self, GpuError> {
        let (mut scratch, mut lists) = (Vec::new(), Vec::new());
        let outputs: Vec<Output> = passes.iter().flat_map(|pass| (pass.outputs)(&shop)).collect();
        for output in outputs {
            shop.buffers.push(match output {
                Output::Kept(name, buffer) => (name, buffer),
                Output::Scratch(name, buffer) => {
                    scratch.push(buffer.clone());
                    (name, buffer)
                }
                Output::List(list) => {
                    lists.push(list.clone());
                    (list.name(), list.buffer)
                }
            });
        }
        let kernels = passes.iter().map(|pass| compile(pass, &shop, &lists));
        Ok(Self { kernels: kernels.collect::<Result<_, _>>()?, shop, scratch, lists })
    }

    /// One of the passes' lists.
    pub fn list(&self, shape: ListShape) -> Result<&WorkList, GpuError> {
        find(&self.lists, shape)
    }

    /// Readies the outputs for a run.
    pub fn clear(&self, commands: &mut Commands) {
        self.lists.iter().for_each(|list| list.clear(commands));
        self.scratch.iter().for_each(|buffer| commands.encoder.clear_buffer(buffer, 0, None));
    }

    /// Records the passes, as the group `label`.
    pub fn run(&self, commands: &mut Commands, label: &str) {
        commands.fused(label, |commands| self.dispatch(commands));
    }

    fn dispatch(&self, commands: &mut Commands) {
        for (kernel, dispatch) in &self.kernels {
            match dispatch {
                Dispatch::List(list) => kernel.dispatch_over(commands, list),
                Dispatch::Groups(groups) => {
                    kernel.dispatch(commands, groups(self.shop.grid.chunks()))
                }
            }
        }
    }
}

fn compile(
    pass: &Pass,
    shop: &Workshop,
    lists: &[WorkList],
) -> Result<(Kernel, Dispatch), GpuError> {
    let kernel = |own| shop.tuned_kernel(pass.shader, pass.entry, &(pass.constants)(shop), own);
    match pass.work {
        Work::Groups(groups) => Ok((kernel(&[])?, Dispatch::Groups(groups))),
        Work::List(shape) => {
            let list = find(lists, shape)?;
            Ok((kernel(&[(WorkList::WORK, list.buffer.binding())])?, Dispatch::List(list.clone())))
        }
    }
}

fn find(lists: &[WorkList], ListShape { name, .. }: ListShape) -> Result<&WorkList, GpuError> {
    lists.iter().find(|list| list.name() == name).ok_or_else(|| GpuError::unbound("schedule", name))
}
