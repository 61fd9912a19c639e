//! A 3D falling-sand sandbox whose cells live on the GPU.

pub mod diff;
pub mod formats;
