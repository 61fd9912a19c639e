//! The library, as programs use it. It is one program, since each takes seconds to link.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod beest_physics;
#[path = "../common/mod.rs"]
mod common;
mod faces;
mod herd;
mod history;
mod layers;
mod linkages;
mod long_play;
mod materials_file;
mod toml_text;
