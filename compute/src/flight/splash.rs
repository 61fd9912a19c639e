//! The splash pass. Reads the rows in which something has just landed hard, and launches the open
//! sides of what landed and the surface of the pool that it struck.

use glam::IVec3;

use crate::gpu::{ListShape, Share, Work};
use crate::{Module, Pass, Task, wgsl};

pub(super) const MODULE: Module = wgsl!("splash.wgsl").with(|_, out| {
    out.list_reader::<IVec3>(STRUCK);
});

/// It comes before anything else can move what the row flags tell of.
pub(crate) const TASK: Task =
    Task::If(super::may_fly, &[Task::Run(&Pass::new(&MODULE, Work::List(STRUCK)))]);

/// Chunks in which something has landed hard.
pub(crate) const STRUCK: ListShape = ListShape { name: "struck_chunks", share: Share::Groups(1) };
