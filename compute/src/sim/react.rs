//! The step pass's reactions: the table on the GPU, and the WGSL that finds which pairs to look up.

use crate::context::ROW;
use crate::gpu::Tuning;
use crate::materials::{CodeSet, Node, Pairs, ReactionTable, Section};
use crate::{Module, PassContext, wgsl};

const SECTIONS: [(&str, Section); ReactionTable::SECTIONS as usize] =
    [("stacked", Section::Stacked), ("beside", Section::Beside), ("alone", Section::Alone)];

pub(super) const MODULE: Module = wgsl!("react.wgsl").with(|context, out| {
    out.structure::<Node>()
        .constant("LINK", ReactionTable::LINK)
        .constant("TIERS", ReactionTable::TIERS)
        .constant("SECTIONS", ReactionTable::SECTIONS);
    for (name, section) in SECTIONS {
        out.constant(&name.to_uppercase(), section as u32);
        out.code(tiers_of(name, section, context));
    }
});

/// A GPU's compiler keeps in registers whatever the tests in one run of code have in common, so it
/// gets them in batches, each behind a branch of its own.
const TESTS_IN_BATCH: usize = 6;

/// The tests of a section's pairs, each batch with its bit in [`live_batches`].
fn batches(context: &PassContext, section: Section) -> Vec<(u32, Vec<&Pairs>)> {
    let all = context.reactions.pairs.iter().filter(|pairs| pairs.section == section);
    let mut all: Vec<_> = all.collect();
    all.sort_by_key(|it| (it.firsts.iter().next(), it.seconds.iter().next()));
    let bits = (section as u32 * 10..).map(|at| 1_u32.rotate_left(at));
    bits.zip(all.chunks(TESTS_IN_BATCH).map(Vec::from)).collect()
}

/// The bits of the batches that the grid's contents can need.
pub(super) fn live_batches(context: &PassContext) -> u32 {
    let is_there = |codes: CodeSet| !(codes & context.grid.contents()).is_empty();
    let can_meet = |pairs: &&Pairs| {
        is_there(pairs.seconds) && (pairs.section == Section::Alone || is_there(pairs.firsts))
    };
    let all = SECTIONS.into_iter().flat_map(|(_, section)| batches(context, section));
    all.filter(|(_, batch)| batch.iter().any(can_meet)).fold(0, |bits, (bit, _)| bits | bit)
}

/// WGSL for `fn tiers_NAME(first: Row, second: Row) -> Tiers`: the pairs that can react, by tier.
fn tiers_of(name: &str, section: Section, context: &PassContext) -> String {
    let palette = context.grid.palette();
    let test = |Pairs { tier, firsts, seconds, .. }: &Pairs| {
        let second = palette.mask("second", *seconds);
        match section {
            Section::Alone => format!("can[{tier}] |= {second};"),
            _ => format!("can[{tier}] |= {} & {second};", palette.mask("first", *firsts)),
        }
    };
    let batch = |(bit, batch): (u32, Vec<&Pairs>)| {
        let tests: String = batch.into_iter().map(test).collect();
        match context.tuning {
            Tuning::Gpu => format!("if is_live({bit}u) {{ {tests} }}"),
            Tuning::Cpu => tests,
        }
    };
    let tests: String = batches(context, section).into_iter().map(batch).collect();
    format!(
        "fn tiers_{name}(first: {ROW}, second: {ROW}) -> Tiers {{ var can = Tiers(); {tests} return can; }}"
    )
}
