//! Finds what each body stands on, leans on, carries and lies in.

use super::records::{TOUCHED, pass};
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("find_contacts.wgsl").with(|_, out| {
    out.list_reader::<u32>(TOUCHED);
});

pub(super) const PASS: Pass = pass(&MODULE, "main", Work::List(TOUCHED));
