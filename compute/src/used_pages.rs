//! The used pages pass. Reads a field, and writes which of its pages hold anything but zeros.
//!
//! An array is as large as its world, but is zero wherever nothing is warm, falling or flowing. A
//! checkpoint so brings back only the pages in use.

use std::ops::Range;

use crate::gpu::Readback;
use crate::{Buffer, Commands, GpuError, Module, PassContext, wgsl};

const PAGE_BYTES: u64 = 32 << 10;

pub(crate) const MODULE: Module = wgsl!("used_pages.wgsl").with(|context, out| {
    out.constant("GROUP_SIZE", context.tuning.lanes())
        .constant("PAGE_OCTETS", PAGE_BYTES as u32 / 32);
});

/// A word for each whole page of a buffer, on its way back.
pub(crate) struct UsedPages(Readback);

impl UsedPages {
    /// Asks about a buffer as it is at this point in the commands, unless it is less than a page.
    pub fn ask(
        context: &PassContext,
        commands: &mut Commands,
        field: &Buffer,
    ) -> Result<Option<Self>, GpuError> {
        let most = context.gpu.device.limits().max_compute_workgroups_per_dimension;
        let pages = most.min((field.size() / PAGE_BYTES) as u32);
        if pages == 0 {
            return Ok(None);
        }
        let is_used = context.gpu.storage::<u32>("used pages", pages as usize);
        let bindings = [("field", field.clone().into()), ("is_used", is_used.clone().into())];
        MODULE.compile(context)?.kernel("main", &[], &bindings)?.dispatch(commands, [pages, 1, 1]);
        Ok(Some(Self(commands.read(&is_used, 0..u64::from(pages) * size_of::<u32>() as u64))))
    }

    pub fn is_ready(&self) -> bool {
        self.0.is_ready()
    }

    /// The pages in use, and whatever of `length` bytes comes after the last page. It waits if need be.
    pub fn take(self, length: u64) -> Result<Vec<Range<u64>>, GpuError> {
        let is_used = self.0.take::<u32>()?;
        let rest = is_used.len() as u64 * PAGE_BYTES..length;
        let used = (0..).zip(is_used).filter(|&(_, is_used)| is_used != 0);
        Ok(used.map(|(page, _)| page * PAGE_BYTES..(page + 1) * PAGE_BYTES).chain([rest]).collect())
    }
}
