//! RenderDoc captures. A run with no window has no frames, so it must say where one starts and ends.

use anyhow::{Result, ensure};
use zandbak_compute::Gpu;
pub use zandbak_compute::gpu::is_under_renderdoc;

/// Fails, saying how to start under RenderDoc, unless this process is.
pub fn require_renderdoc() -> Result<()> {
    ensure!(
        is_under_renderdoc(),
        "a capture needs RenderDoc: launch Zandbak from qrenderdoc, or put \
         `renderdoccmd capture --wait-for-exit --working-dir . --capture-file frame` \
         before the command"
    );
    Ok(())
}

/// Everything that is submitted until this is dropped goes into one capture.
pub struct Capture(Gpu);

impl Capture {
    /// Starts one, after the work that was submitted before.
    pub fn start(gpu: &Gpu) -> Result<Self> {
        require_renderdoc()?;
        gpu.wait()?;
        // SAFETY: captures must not overlap. A sandbox's work is recorded on one thread, which
        // holds this guard.
        unsafe { gpu.device.start_graphics_debugger_capture() };
        Ok(Self(gpu.clone()))
    }
}

impl Drop for Capture {
    fn drop(&mut self) {
        // A fault here is reported by the next call on the device.
        self.0.wait().ok();
        // SAFETY: `start` began the capture that this ends.
        unsafe { self.0.device.stop_graphics_debugger_capture() };
    }
}
