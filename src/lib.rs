//! A 3D falling-sand sandbox whose cells live on the GPU.
//!
//! Open a [`World`], run it in a [`Sandbox`], draw a [`View`] of it, and hold the results against
//! [`Golden`] files. `examples/golden.rs` does all four.

mod beest;
mod bench;
mod formats;
mod golden;
mod profile;
mod sandbox;
mod signals;
mod text;
mod view;
#[cfg(feature = "window")]
mod window;
mod world;

pub use beest::{Beest, BeestSpec, Linkage};
pub use formats::OpenOptions;
pub use glam;
pub use golden::Golden;
pub use sandbox::{Action, BeestStats, Checkpoint, Edits, RULES_VERSION, Sandbox, Stats};
pub use view::{Camera, DebugView, Frame, Marker, Quality, Rod, RodFinish, Slice, View};
pub use world::{Flow, Sky, Source, TICKS_PER_SEC, Viewpoint, Wind, World, WorldState};
pub use zandbak_compute::{
    Blast, Cells, Code, Edit, Gpu, GpuError, HeatEdit, Heating, Materials, Over, Phase, Shape,
    Temperatures,
};

/// What the `zandbak` command, the tests and the benchmarks need besides. It changes without notice.
#[doc(hidden)]
pub mod internal {
    macro_rules! expose {
        ($($module:ident),*) => {$(
            pub mod $module {
                pub use crate::$module::*;
            }
        )*};
    }

    expose!(beest, bench, formats, golden, profile, sandbox, signals, text, world);
    #[cfg(feature = "window")]
    expose!(window);
}
