//! The step pass's reactions: the table on the GPU, and the WGSL that finds which pairs to look up.

use crate::gpu::Workshop;
use crate::materials::{ReactionTable, Section};
use crate::{Buffer, Materials, Part, wgsl, wgsl_constants};

/// `react`, with its tables at bindings 10 and 11.
pub(super) const REACT: Part = Part::All(&[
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

pub(super) struct Reactions {
    entries: Buffer,
    outcomes: Buffer,
}

impl Reactions {
    pub fn new(shop: &Workshop) -> Self {
        let table = shop.materials.reactions();
        Self {
            entries: shop.gpu.storage_from("reaction table", &table.entries),
            outcomes: shop.gpu.storage_from("reaction outcomes", &table.outcomes),
        }
    }

    pub fn bindings(&self) -> [(&str, wgpu::BindingResource<'_>); 2] {
        [("reactions", self.entries.binding()), ("outcomes", self.outcomes.binding())]
    }
}
