//! Finds what each body stands on, leans on, carries and lies in.

use super::records::{CONTACTS, pass};
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("find_contacts.wgsl").with(|_, out| {
    out.list_reader::<u32>(CONTACTS);
});

pub(super) const PASS: Pass = pass(&MODULE, "main", Work::List(CONTACTS));
