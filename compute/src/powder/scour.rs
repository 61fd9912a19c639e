//! Reads the liquid's velocity over the tiles that flow. Picks grains off the bed where it is fast,
//! follows it to where it is slow, and claims that column. It also picks the banks that are soaked.
//!
//! A grain goes all the way at once. One that went a few cells at a time would choke its own channel.

use glam::UVec4;

use crate::flow::STIRRED;
use crate::gpu::{ListShape, Output, Share, Work};
use crate::{Module, Pass, PassContext, WorkList, wgsl};

pub(super) const PASS: Pass = Pass {
    outputs: |PassContext { gpu, grid, .. }| {
        vec![Output::List(WorkList::new::<UVec4>(gpu, LOADS, grid.column_count()))]
    },
    ..Pass::new(&MODULE, Work::List(STIRRED))
};

pub(super) const MODULE: Module = wgsl!("scour.wgsl").with(|_, out| {
    out.list_reader::<UVec4>(STIRRED).list_writer::<UVec4>(LOADS);
});

/// The numbers of a grain, of its place to be, and of the column that picked it, which has no other.
/// One that stays where it is, is soaked.
pub(super) const LOADS: ListShape = ListShape { name: "stream_loads", share: Share::Thread };

pub(super) const SODDEN: Module = wgsl!("sodden.wgsl").with(|context, out| {
    out.code(sodden_of(context));
});

/// WGSL for `fn sodden_of(code: u32) -> u32`.
fn sodden_of(context @ PassContext { grid, materials, .. }: &PassContext) -> String {
    let palette = grid.palette();
    let states = context.states_in_palette();
    let soaked = states.filter_map(|state| Some((state, materials.sodden_of(state)?)));
    let cases = soaked.flat_map(|(dry, sodden)| {
        (0..).zip(dry.codes.clone()).map(move |(shade, code)| {
            let (from, to) = (palette.stored(code), palette.stored(sodden.new_cell(shade)));
            format!("    found = select(found, {to}u, code == {from}u);\n")
        })
    });
    let cases: String = cases.collect();
    format!(
        "fn sodden_of(code: u32) -> u32 {{\n    var found = code;\n{cases}    return found;\n}}"
    )
}
