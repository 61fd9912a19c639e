//! A 3D falling-sand sandbox whose cells live on the GPU.

pub mod beest;
pub mod diff;
pub mod dunes;
pub mod formats;
mod noise;
mod wind;

pub use wind::Wind;
