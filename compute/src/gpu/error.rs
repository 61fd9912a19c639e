//! What can go wrong with a device.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Once, OnceLock};

use glam::UVec3;

use super::Gpu;
use crate::grid::MAX_SIDE;

/// Why the GPU cannot do what was asked.
#[derive(Clone, Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its variant")]
pub enum GpuError {
    #[error(
        "no GPU adapter was found: install a Vulkan, Metal, DirectX 12 or OpenGL driver \
         (on Debian, mesa-vulkan-drivers has a software one), or unset WGPU_BACKEND"
    )]
    NoAdapter,
    #[error("no adapter matches WGPU_ADAPTER_NAME={wanted}; the adapters are: {}", names.join(", "))]
    NoSuchAdapter { wanted: String, names: Vec<String> },
    #[error("the adapter {adapter} lacks what Zandbak needs: {cause}")]
    Unfit { adapter: String, cause: String },
    #[error("a world of {}x{}x{} cells cannot be made: each side must be from 1 to {MAX_SIDE}", .0.x, .0.y, .0.z)]
    BadSize(UVec3),
    #[error(
        "a world of {}x{}x{} cells is too large: it needs a buffer of {} MiB, and {holder} holds {} MiB, \
         enough for {side}x{side}x{side}",
        size.x, size.y, size.z, needed.div_ceil(1 << 20), limit >> 20
    )]
    TooLarge { size: UVec3, needed: u64, holder: String, limit: u64, side: u32 },
    #[error("the GPU ran out of memory: try a smaller world or a lower resolution")]
    OutOfMemory,
    #[error("there is not enough memory for a copy of a world of {}x{}x{} cells: try a smaller one", .0.x, .0.y, .0.z)]
    OutOfHostMemory(UVec3),
    #[error("the GPU was lost: {0}")]
    Lost(String),
    #[error("the GPU refused a call: {0}")]
    Refused(String),
    #[error("the shader `{label}` is wrong: {message}")]
    Shader { label: String, message: String },
    #[error("the adapter {0} has no timestamps, so its passes cannot be timed")]
    NoTimestamps(String),
}

impl GpuError {
    pub(super) fn unbound(label: &str, variable: &str) -> Self {
        Self::Shader { label: label.into(), message: format!("nothing is bound to `{variable}`") }
    }
}

impl From<wgpu::Error> for GpuError {
    fn from(error: wgpu::Error) -> Self {
        match error {
            wgpu::Error::OutOfMemory { .. } => Self::OutOfMemory,
            other => Self::Refused(other.to_string()),
        }
    }
}

/// Keeps the device's first fault, where wgpu would panic. Later ones only follow from it.
pub(super) fn record_faults(device: &wgpu::Device) -> Arc<OnceLock<GpuError>> {
    let fault = Arc::new(OnceLock::new());
    let (on_error, on_loss) = (fault.clone(), fault.clone());
    device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
        on_error.get_or_init(|| error.into());
    }));
    device.set_device_lost_callback(move |reason, message| {
        on_loss.get_or_init(|| {
            GpuError::Lost(if message.is_empty() { format!("{reason:?}") } else { message })
        });
    });
    fault
}

impl Gpu {
    /// Makes one of the few wgpu calls that panic when the device is gone, and gives an error instead.
    pub(super) fn survive<T>(&self, call: impl FnOnce() -> T) -> Result<T, GpuError> {
        thread_local!(static IS_EXPECTED: Cell<bool> = const { Cell::new(false) });
        static QUIET_HOOK: Once = Once::new();
        QUIET_HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                if !IS_EXPECTED.get() {
                    report(info);
                }
            }));
        });
        self.check()?;
        IS_EXPECTED.set(true);
        let outcome = panic::catch_unwind(AssertUnwindSafe(call));
        IS_EXPECTED.set(false);
        outcome.map_err(|payload| {
            let message = payload.downcast_ref::<String>().map_or("", String::as_str);
            let cause = message.trim().lines().next_back().unwrap_or_default().trim();
            self.fault.get_or_init(|| GpuError::Lost(cause.into())).clone()
        })
    }
}
