//! The pass that lists the blasts that still show. Reads the recent ones, the ground and the pools, and writes
//! `shown_blasts` and the arguments of their draws. With none, those draw nothing.

use glam::Vec3;
use zandbak_compute::gpu::{Output, Work};
use zandbak_compute::{Module, Pass, PassContext, RecentBlast, wgsl, wgsl_struct};

use super::draw_arguments;

pub(crate) const PASS: Pass =
    Pass { entry: "list_blasts", outputs, ..Pass::new(&MODULE, Work::ONE_GROUP) };

pub(super) const MODULE: Module = wgsl!("blasts.wgsl").with(|_, out| {
    out.structure::<RecentBlast>().constant("MOST_RECENT", RecentBlast::KEPT as u32);
});
pub(super) const SHOWN: Module = wgsl!("read_blasts.wgsl").with(|_, out| {
    out.structure::<ShownBlast>();
});

wgsl_struct! {
    struct ShownBlast {
        /// Its middle or, if that is buried, where it breaks the surface.
        origin: Vec3,
        radius: f32,
        /// The colour of its cloud.
        dust: Vec3,
        /// In ticks.
        age: f32,
        /// How much of its fire gets out, from 0 to 1.
        fire: f32,
        seed: u32,
        padding: [u32; 2],
    }
}

fn outputs(context: &PassContext) -> Vec<Output> {
    let shown = context.gpu.storage::<ShownBlast>("shown blasts", RecentBlast::KEPT);
    vec![Output::Scratch("shown_blasts", shown), draw_arguments(context, "blast_draws")]
}
