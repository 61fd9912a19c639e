//! Zandbak's engine room: the device, the grid, the material table and the compute passes.
//!
//! Nothing here knows of windows, cameras, file formats, or any material by name.

mod blast;
pub mod census;
pub mod changes;
mod context;
pub mod faces;
mod fields;
mod flight;
mod flow;
pub mod gpu;
pub mod grid;
pub mod ground;
mod growth;
mod heat;
pub mod materials;
mod names;
mod paint;
pub mod pick;
mod powder;
pub mod random;
mod sim;
pub mod solids;
mod triggers;
pub mod units;
mod used_pages;
mod wind;
pub mod yardstick;

pub use blast::{Blast, RecentBlast};
pub use context::{Module, Pass, PassContext, Schedule, Task};
pub use fields::{Field, FieldExtents, FieldParts, Fields};
pub use flight::READS_FLYERS;
pub use gpu::{Buffer, Commands, Gpu, GpuError, Kernel, Program, WorkList};
pub use grid::{Cells, DirtyBit, Grid};
pub use heat::{HeatEdit, Heating, Reading, Temperatures};
pub use materials::{Code, MaterialSet, Materials, Phase};
pub use names::nearest_name;
pub use paint::{Edit, Over, Shape, Span};
pub use sim::{Activity, Awake, Shortcuts, Simulation, SourceEdit, Tick, check_sources};
pub use wind::Wind;

/// Every WGSL module of this crate, by folder.
pub const MODULES: &[&[Module]] = &[
    &[wgsl!("bits.wgsl"), wgsl!("octet.wgsl"), wgsl!("random.wgsl"), pick::MODULE],
    &[changes::MODULE, used_pages::MODULE],
    &[wgsl!("prefix_sum.wgsl").with(|context, out| {
        out.constant("SUM_THREADS", 8 * context.tuning.lanes());
    })],
    blast::MODULES,
    census::MODULES,
    faces::MODULES,
    flight::MODULES,
    flow::MODULES,
    grid::MODULES,
    ground::MODULES,
    heat::MODULES,
    materials::MODULES,
    powder::MODULES,
    sim::MODULES,
    sim::SOURCE_MODULES,
    triggers::MODULES,
    solids::MODULES,
    solids::RECORD_MODULES,
    &[wgsl!("fixed.wgsl"), wgsl!("growth.wgsl"), wgsl!("union_find.wgsl")],
    wind::MODULES,
];
