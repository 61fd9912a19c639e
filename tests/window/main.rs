//! The real window, driven with xdotool on a display of its own, and judged by the worlds it saves.

#![cfg(all(feature = "window", target_os = "linux"))]
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod beests;
#[path = "../common/mod.rs"]
mod common;
mod desk;
mod failures;
mod file_dialogs;
mod heat;
mod machines;
mod newcomer;
mod panels;
mod picking;
mod probes;
mod reloading;
mod rewinding;
#[path = "../common/small_gpu.rs"]
mod small_gpu;
mod survival;
mod tools;
#[path = "../common/validation.rs"]
mod validation;
mod wayland;

use common::{WorldExt, cuboid, empty};
use desk::{Desk, Window};
use glam::Vec3;
use zandbak::{Viewpoint, World};

const VIEWPOINT: Viewpoint =
    Viewpoint { eye: Vec3::new(32.0, 75.0, 135.0), target: Vec3::new(32.0, 12.0, 32.0) };
const YARD: &str = "yard.zbk";

/// Opens a stone floor, 8 cells thick, with a brush of radius 2.
fn open_yard<'a>(desk: &'a Desk, scale: &str) -> Window<'a> {
    write_yard(desk);
    desk.launch(desk.zandbak().arg(YARD).env("WINIT_X11_SCALE_FACTOR", scale), VIEWPOINT)
}

fn write_yard(desk: &Desk) {
    if !desk.path(YARD).exists() {
        let mut yard = empty([64, 48, 64]);
        yard.fill("stone", cuboid([0, 0, 0], [64, 8, 64])).state.camera = Some(VIEWPOINT);
        yard.save(desk.path(YARD)).unwrap();
    }
}

fn hash(world: &World) -> String {
    world.hash().unwrap()
}
