//! The step pass's reactions: the table on the GPU, and the WGSL that finds which pairs to look up.

use crate::context::ROW;
use crate::materials::{Node, ReactionTable, Section};
use crate::{Materials, Module, wgsl};

pub(super) const MODULE: Module = wgsl!("react.wgsl").with(|context, out| {
    out.structure::<Node>().constant("TIERS", ReactionTable::TIERS);
    let sections =
        [("stacked", Section::Stacked), ("beside", Section::Beside), ("alone", Section::Alone)];
    for (name, section) in sections {
        out.constant(&name.to_uppercase(), section as u32);
        out.code(tiers_of(name, section, &context.materials));
    }
});

/// WGSL for `fn tiers_NAME(first: Row, second: Row) -> Tiers`: the pairs that can react, by tier.
fn tiers_of(name: &str, section: Section, materials: &Materials) -> String {
    let tier = |tier: u32| {
        let groups = materials
            .reactions()
            .pairs
            .iter()
            .filter(|pairs| pairs.section == section && pairs.tier == tier);
        let tests = groups.map(|pairs| {
            match (materials.mask("first", pairs.firsts), materials.mask("second", pairs.seconds)) {
                (_, second) if section == Section::Alone => format!(" | {second}"),
                (first, second) => format!("\n            | ({first} & {second})"),
            }
        });
        format!("        0u{},\n", tests.collect::<String>())
    };
    let tiers: String = (0..ReactionTable::TIERS).map(tier).collect();
    format!(
        "fn tiers_{name}(first: {ROW}, second: {ROW}) -> Tiers {{\n    return Tiers(\n{tiers}    );\n}}\n"
    )
}
