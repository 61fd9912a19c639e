//! Zandbak's engine room: the device, the grid, the material table and the compute passes.
//!
//! Nothing here knows of windows, cameras, file formats, or any material by name.

pub mod census;
pub mod faces;
pub mod gpu;
pub mod grid;
pub mod ground;
pub mod materials;
mod names;
mod paint;
pub mod pick;
pub mod random;
mod sim;
pub mod yardstick;

pub use gpu::{Buffer, Commands, Gpu, GpuError, Kernel, Part, Program, Shader, WorkList};
pub use grid::{Cells, Grid, Watcher};
pub use materials::{Code, MaterialSet, Materials, Phase};
pub use names::nearest_name;
pub use paint::{Edit, Over, Shape, Span};
pub use sim::{Activity, Simulation, Tick};

/// Every shader of this crate.
pub fn shaders() -> Vec<&'static Shader> {
    let scheduled = sim::TICK.iter().chain(faces::UPDATE).map(|pass| pass.shader);
    let on_demand = [&sim::EDIT_SHADER, &census::SHADER, &pick::SHADER];
    scheduled.chain(on_demand).chain(ground::SHADERS.iter().copied()).collect()
}
