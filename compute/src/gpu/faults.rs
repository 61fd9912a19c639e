//! Turning what wgpu would panic at into errors.

use std::cell::Cell;
use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, ThreadId};

use super::{Gpu, GpuError, lock};

/// Only the first fault is kept. Later ones follow from it.
#[derive(Default)]
pub(super) struct Faults {
    /// One that is the end of the device.
    fatal: OnceLock<GpuError>,
    /// For each thread that is in a [`Gpu::attempt`].
    attempts: Mutex<HashMap<ThreadId, Option<GpuError>>>,
}

impl Faults {
    pub fn of(device: &wgpu::Device) -> Arc<Self> {
        let faults = Arc::<Self>::default();
        let (on_error, on_loss) = (faults.clone(), faults.clone());
        // wgpu calls this on the thread that made the call.
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            match lock(&on_error.attempts).get_mut(&thread::current().id()) {
                Some(first) => _ = first.get_or_insert(error.into()),
                None => _ = on_error.fatal.set(error.into()),
            }
        }));
        device.set_device_lost_callback(move |reason, message| {
            let cause = if message.is_empty() { format!("{reason:?}") } else { message };
            _ = on_loss.fatal.set(GpuError::Lost(cause));
        });
        faults
    }
}

thread_local!(static IS_PANIC_EXPECTED: Cell<bool> = const { Cell::new(false) });

/// Whether a panic on this thread is about to become a [`GpuError`]. A program's panic hook can
/// then keep quiet.
pub fn is_panic_expected() -> bool {
    IS_PANIC_EXPECTED.get()
}

impl Gpu {
    /// Fails if the device was lost, or if it ran out of memory or refused a call: outside any
    /// [`Gpu::attempt`], or in the one that this thread is in.
    pub fn check(&self) -> Result<(), GpuError> {
        let own = || lock(&self.faults.attempts).get(&thread::current().id())?.clone();
        self.faults.fatal.get().cloned().or_else(own).map_or(Ok(()), Err)
    }

    /// Does `work`, and fails if the device ran out of memory in it, or refused a call or a shader.
    /// The device stays usable, unless it was lost. Whatever `work` made must then be dropped.
    pub fn attempt<T, E: From<GpuError>>(
        &self,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.check()?;
        let thread = thread::current().id();
        let is_nested = lock(&self.faults.attempts).insert(thread, None).is_some();
        let outcome = work();
        let checked = self.check();
        let mut attempts = lock(&self.faults.attempts);
        _ = if is_nested { attempts.insert(thread, None) } else { attempts.remove(&thread) };
        drop(attempts);
        // The work's own error may say more of the same fault.
        outcome.and_then(|done| Ok(checked.map(|()| done)?))
    }

    /// Makes one of the few wgpu calls that panic when the device is gone, and gives an error instead.
    pub(super) fn survive<T>(&self, call: impl FnOnce() -> T) -> Result<T, GpuError> {
        self.check()?;
        IS_PANIC_EXPECTED.set(true);
        let outcome = panic::catch_unwind(AssertUnwindSafe(call));
        IS_PANIC_EXPECTED.set(false);
        outcome.or_else(|payload| {
            self.check()?;
            let message = payload.downcast_ref::<String>().map_or("", String::as_str);
            let cause = message.trim().lines().next_back().unwrap_or_default().trim();
            Err(self.faults.fatal.get_or_init(|| GpuError::Lost(cause.into())).clone())
        })
    }
}
