//! The grid on the GPU, as ground for beests: footprints go in, and samples come back.

mod link;
mod live;
mod sample;

pub(super) use link::GridLink;
pub use live::LiveGround;
pub(super) use sample::Sample;
