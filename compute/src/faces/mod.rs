//! From cells to quads.

mod layer;

pub use layer::{LAYERS, Layer};
