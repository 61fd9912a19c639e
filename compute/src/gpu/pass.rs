//! A compute pass, as data.

use super::{Buffer, Gpu, Module, Resources, Tuning, WorkList, work_list::ListShape};

/// What a family of passes is built from.
pub trait Context: Sized + Sync + 'static {
    /// The device.
    fn gpu(&self) -> &Gpu;
    /// What its shaders are shaped for.
    fn tuning(&self) -> Tuning;
    /// What its shaders can import.
    fn modules(&self) -> impl Iterator<Item = &Module<Self>>;
    /// The `@if` flags that hold in all of them.
    fn flags(&self) -> impl Iterator<Item = &'static str>;
    /// What they can bind.
    fn resources(&self) -> &Resources;
    /// The same, for a schedule to add its passes' outputs to.
    fn resources_mut(&mut self) -> &mut Resources;
}

/// One dispatch. Each resource that its entry point uses is found by the name of its variable,
/// among the context's resources and the outputs of every pass in the schedule.
pub struct Pass<C: 'static> {
    /// Its shader.
    pub module: &'static Module<C>,
    /// `main` is labelled as its module is, and any other by its own name.
    pub entry: &'static str,
    /// Makes the buffers and lists that belong to it.
    pub outputs: fn(&C) -> Vec<Output>,
    /// Pairs of a variable and the resource that it gets, where their names differ. Two passes
    /// can so read and write a pair of buffers in turn.
    pub aliases: &'static [(&'static str, &'static str)],
    /// What it is dispatched over.
    pub work: Work<C>,
}

/// A buffer that passes share.
pub enum Output {
    /// It lasts from one run to the next.
    Kept(&'static str, Buffer),
    /// It is zeroed as each run begins.
    Scratch(&'static str, Buffer),
    /// It is emptied as each run begins.
    List(WorkList),
}

impl Output {
    /// Its WGSL variable.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Kept(name, _) | Self::Scratch(name, _) => name,
            Self::List(list) => list.name(),
        }
    }
}

/// What a pass is dispatched over.
pub enum Work<C> {
    /// The items that an earlier pass listed.
    List(ListShape),
    /// This many workgroups.
    Groups(fn(&C) -> [u32; 3]),
    /// As many as an earlier pass wrote in the buffer of this name, at this offset in bytes.
    Indirect(&'static str, u64),
    /// As many as each call of [`super::Schedule::dispatch`] asks for.
    Asked,
}

impl<C> Work<C> {
    /// A single workgroup.
    pub const ONE_GROUP: Self = Self::Groups(|_| [1; 3]);
}

impl<C> Pass<C> {
    /// The `main` of `module`, with no outputs of its own.
    pub const fn new(module: &'static Module<C>, work: Work<C>) -> Self {
        Self { module, entry: "main", outputs: |_| Vec::new(), aliases: &[], work }
    }

    /// The same for two mentions of one pass. A constant has no address to go by.
    pub(super) fn identity(&self) -> String {
        let list = if let Work::List(shape) = self.work { shape.name } else { "" };
        format!("{:?}", (self.module.file(), self.module.flags, self.entry, self.aliases, list))
    }
}

/// An entry in a schedule's list.
pub enum Task<C: 'static> {
    /// A pass. It may be listed more than once, and its outputs are still made once.
    Run(&'static Pass<C>),
    /// These tasks, in order.
    All(&'static [Task<C>]),
    /// These tasks, if the context needs them. If not, they are not compiled and have no outputs.
    If(fn(&C) -> bool, &'static [Task<C>]),
    /// These tasks, so many times over.
    Repeat(fn(&C) -> u32, &'static [Task<C>]),
    /// These tasks, on the runs whose [`super::Schedule::turn`] is a multiple of this. Their lists
    /// and scratch buffers are cleared only on those.
    Every(u32, &'static [Task<C>]),
    /// Empties the list, or zeroes the buffer, of this name.
    Clear(&'static str),
}
