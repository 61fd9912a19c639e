//! The step pass's reactions: the table on the GPU, and the WGSL that finds which pairs to look up.

use crate::gpu::WgslStruct;
use crate::materials::{Node, ReactionTable, Section};
use crate::{Materials, Part, wgsl, wgsl_constants};

/// `react`, and its table `reactions`.
pub(super) const REACT: Part = Part::All(&[
    Part::Struct(Node::layout),
    wgsl_constants!(
        STACKED: u32 = Section::Stacked as u32,
        BESIDE: u32 = Section::Beside as u32,
        ALONE: u32 = Section::Alone as u32,
        TIERS: u32 = ReactionTable::TIERS,
    ),
    Part::ForMaterials(|materials| {
        let sections =
            [("stacked", Section::Stacked), ("beside", Section::Beside), ("alone", Section::Alone)];
        sections.map(|(name, section)| tiers_of(name, section, materials)).concat()
    }),
    wgsl!("react.wgsl"),
]);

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
        "fn tiers_{name}(first: Row, second: Row) -> Tiers {{\n    return Tiers(\n{tiers}    );\n}}\n"
    )
}
