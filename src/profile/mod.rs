//! Looking inside a run: the time of each pass, and RenderDoc captures.

mod capture;
mod summary;
mod trace;

pub use capture::{Capture, is_under_renderdoc, require_renderdoc};
pub use summary::{PassTime, summarise};
pub use trace::Trace;
