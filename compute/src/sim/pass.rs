//! What a pass of the tick says of itself, and the passes of one world once they are built.

use glam::UVec3;

use super::Tick;
use crate::gpu::{ListShape, Workshop};
use crate::{Buffer, Commands, GpuError, Kernel, Shader, WorkList};

/// One dispatch of a tick. It can use any pass's outputs, by the names of their WGSL variables.
pub(super) struct Pass {
    pub shader: &'static Shader,
    pub entry: &'static str,
    /// Values for the shader's `override`s.
    pub constants: fn(&Workshop) -> Vec<(&'static str, f64)>,
    /// Makes what it writes, unless another pass does.
    pub outputs: fn(&Workshop) -> Vec<Output>,
    pub work: Work,
}

/// A buffer that passes share.
pub(super) enum Output {
    /// It lasts from one tick to the next.
    Kept(&'static str, Buffer),
    /// It is zeroed as each tick begins.
    Scratch(&'static str, Buffer),
    /// It is emptied as each tick begins.
    List(WorkList),
}

/// What a pass is dispatched over.
pub(super) enum Work {
    /// The items that an earlier pass listed.
    List(ListShape),
    /// This many workgroups, given the world's size in chunks.
    Groups(fn(UVec3, &Tick) -> [u32; 3]),
}

impl Pass {
    /// The `main` of `shader`, with no constants or outputs of its own.
    pub const fn new(shader: &'static Shader, work: Work) -> Self {
        Self { shader, entry: "main", constants: |_| Vec::new(), outputs: |_| Vec::new(), work }
    }
}

enum Dispatch {
    List(WorkList),
    Groups(fn(UVec3, &Tick) -> [u32; 3]),
}

/// Compiled passes, in order, with all of their outputs.
pub(super) struct Schedule {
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

    /// Readies the outputs for a tick.
    pub fn clear(&self, commands: &mut Commands) {
        self.lists.iter().for_each(|list| list.clear(commands));
        self.scratch.iter().for_each(|buffer| commands.encoder.clear_buffer(buffer, 0, None));
    }

    pub fn run(&self, commands: &mut Commands, tick: &Tick) {
        for (kernel, dispatch) in &self.kernels {
            match dispatch {
                Dispatch::List(list) => kernel.dispatch_over(commands, list),
                Dispatch::Groups(groups) => {
                    kernel.dispatch(commands, groups(self.shop.grid.chunks(), tick))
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
        Work::List(ListShape { name, .. }) => {
            let list = lists.iter().find(|list| list.name() == name);
            let list = list.ok_or_else(|| GpuError::unbound(pass.shader.label, name))?;
            Ok((kernel(&[(WorkList::WORK, list.buffer.binding())])?, Dispatch::List(list.clone())))
        }
    }
}
