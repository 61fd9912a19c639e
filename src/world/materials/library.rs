//! The library: the built-in materials that came after the core. It lies beneath users' files, so that
//! a file means the same however many materials later releases add.

use anyhow::Result;
use zandbak_compute::{MaterialSet, Materials, Phase};

use super::{Entry, File, merge};
use crate::text::TomlText;

const LIBRARY: &str = include_str!("../../../worlds/library.toml");

pub(super) fn added_to(core: &MaterialSet) -> Result<Materials> {
    let mut set = merge(core.clone(), &TomlText::new("the library", LIBRARY))?.set().clone();
    for material in &mut set.materials {
        material.in_library = core.materials.iter().all(|it| it.id != material.id);
    }
    for reaction in &mut set.reactions {
        reaction.in_library = !core.reactions.contains(reaction);
    }
    Ok(Materials::new(set)?)
}

/// Withdraws the library's materials whose name or id `file` has a use of its own for.
pub(super) fn make_way(set: &mut MaterialSet, file: &File) {
    let is_claimed = |name: &str, id: u8| {
        file.materials.iter().any(|(own_name, entry)| {
            let takes_its_place = match own_name.get_ref().eq_ignore_ascii_case(name) {
                true => is_whole(entry),
                false => entry.id == Some(id),
            };
            let states = entry.states.values().chain([entry]);
            let mut properties = states.flat_map(|state| state.properties.iter().flatten());
            takes_its_place || properties.any(|property| property.eq_ignore_ascii_case(name))
        })
    };
    let gone = set.materials.extract_if(.., |it| it.in_library && is_claimed(&it.name, it.id));
    set.withdrawn.extend(gone.map(|material| material.name));
}

/// Whether it has all the keys that a new material needs. Any other table amends one.
fn is_whole(Entry { phase, density, colors, .. }: &Entry) -> bool {
    colors.is_some() && phase.is_some_and(|phase| phase == Phase::Solid || density.is_some())
}
