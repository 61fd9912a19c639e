//! Reading materials files: the core, the library, and users' files on top of them.

mod library;
mod reactions;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use serde::Deserialize;
use toml::Spanned;
use zandbak_compute::materials::{
    Color, Finish, Material, MaterialError, Pile, Place, RUBBLE, Structure, Traits,
};
use zandbak_compute::materials::{PhaseChange, Thermal};
use zandbak_compute::{MaterialSet, Materials, Phase};

use crate::text::TomlText;
use reactions::ReactionEntry;

const CORE: &str = include_str!("../../worlds/materials.toml");
/// Lower ids are kept for built-in materials.
const FIRST_USER_ID: u8 = 128;

/// The materials that every world starts with.
pub fn built_in() -> Result<Materials> {
    static TABLE: LazyLock<Result<Materials>> = LazyLock::new(|| {
        let core = merge(MaterialSet::default(), &TomlText::new("built-in materials", CORE))?;
        library::added_to(core.set())
    });
    TABLE.as_ref().cloned().map_err(|error| anyhow!("{error}"))
}

/// `base` with the materials and reactions of a file added, or replaced by name.
///
/// Codes may differ between the two tables: see [`crate::World::set_materials`].
pub fn with_file(base: &Materials, path: &Path) -> Result<Materials> {
    merge(base.set().clone(), &TomlText::read(path)?)
}

/// The same from text, which `origin` names in errors.
pub fn with_text(base: &Materials, origin: &str, text: &str) -> Result<Materials> {
    merge(base.set().clone(), &TomlText::new(origin, text))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    materials: BTreeMap<Spanned<String>, Entry>,
    #[serde(default)]
    reactions: Vec<ReactionEntry>,
}

/// A material, or one of its states, which takes what it leaves out from the material.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    id: Option<u8>,
    description: Option<String>,
    group: Option<String>,
    hidden: Option<bool>,
    indestructible: Option<bool>,
    phase: Option<Phase>,
    density: Option<f64>,
    viscosity: Option<f64>,
    fall_speed: Option<f64>,
    hardness: Option<f64>,
    pile: Option<Pile>,
    repose: Option<f64>,
    wind_threshold: Option<f64>,
    structure: Option<Structure>,
    shatters: Option<f64>,
    drifts: Option<bool>,
    properties: Option<Vec<String>>,
    levels: Option<u8>,
    colors: Option<Vec<Color>>,
    opacity: Option<f32>,
    glow: Option<f32>,
    finish: Option<Finish>,
    conductivity: Option<f64>,
    heat_capacity: Option<f64>,
    temperature: Option<f64>,
    melts: Option<PhaseChange>,
    boils: Option<PhaseChange>,
    freezes: Option<PhaseChange>,
    condenses: Option<PhaseChange>,
    escapes: Option<bool>,
    #[serde(default)]
    states: BTreeMap<String, Entry>,
}

fn merge(mut set: MaterialSet, toml: &TomlText) -> Result<Materials> {
    let file: File = toml.parse()?;
    library::make_way(&mut set, &file);

    let mut entries: Vec<_> = file.materials.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    for (at, &(name, entry)) in entries.iter().enumerate() {
        let is_repeat = entries[..at]
            .iter()
            .any(|(other, _)| other.get_ref().eq_ignore_ascii_case(name.get_ref()));
        let added = if is_repeat {
            Err("it is defined twice".into())
        } else {
            add_material(&mut set, name.get_ref(), entry, &file)
        };
        added.map_err(|problem| toml.error(name, format!("material `{name}`: {problem}")))?;
    }

    reactions::add(&mut set, &file.reactions, toml)?;

    let materials =
        Materials::new(set).map_err(|MaterialError { place, message }| {
            match span_of(&place, &file, toml) {
                Some(span) => toml.error_at(span, message),
                None => anyhow!("{}: with this file, {message}", toml.origin()),
            }
        })?;
    warn_of_idle_keys(&file, &materials, toml);
    reactions::warn_of_idle(&file.reactions, &materials, toml);
    Ok(materials)
}

/// A key that only some phases heed, and whether a table gives it.
type PhaseKey = (&'static str, fn(&Entry) -> bool, fn(Phase) -> bool);

const PHASE_KEYS: &[PhaseKey] = &[
    ("viscosity", |entry| entry.viscosity.is_some(), |phase| phase == Phase::Liquid),
    ("fall_speed", |entry| entry.fall_speed.is_some(), Phase::falls),
    ("hardness", |entry| entry.hardness.is_some(), |phase| phase == Phase::Solid),
    ("pile", |entry| entry.pile.is_some(), |phase| phase == Phase::Powder),
    ("structure", |entry| entry.structure.is_some(), |phase| phase == Phase::Solid),
    ("repose", |entry| entry.repose.is_some(), |phase| phase == Phase::Powder),
    ("wind_threshold", |entry| entry.wind_threshold.is_some(), |phase| phase == Phase::Powder),
    ("shatters", |entry| entry.shatters.is_some(), |phase| phase == Phase::Solid),
    ("drifts", |entry| entry.drifts.is_some(), |phase| phase == Phase::Gas),
    ("finish", |entry| entry.finish.is_some(), |phase| phase != Phase::Gas),
];

fn warn_of_idle_keys(file: &File, materials: &Materials, toml: &TomlText) {
    for (name, entry) in &file.materials {
        let Ok(material) = materials.find(name.get_ref()) else { continue };
        // States take the keys that they leave out from their material.
        let all = std::iter::once(&material.base).chain(material.states.values()).collect();
        let states = entry.states.iter().filter_map(|(state, entry)| {
            Some((Some(state.clone()), entry, vec![material.states.get(&state.to_lowercase())?]))
        });
        for (state, entry, traits) in [(None, entry, all)].into_iter().chain(states) {
            for &(key, is_given, is_heeded) in PHASE_KEYS {
                if is_given(entry) && !traits.iter().any(|traits| is_heeded(traits.phase)) {
                    let place =
                        Place::Material { name: material.name.clone(), state: state.clone(), key };
                    let phase = format!("{:?}", traits[0].phase).to_lowercase();
                    let span = span_of(&place, file, toml).unwrap_or(name.span());
                    toml.warn(span, format!("`{key}` means nothing for a {phase}"));
                }
            }
        }
    }
}

fn add_material(
    set: &mut MaterialSet,
    name: &str,
    entry: &Entry,
    file: &File,
) -> Result<(), String> {
    let name = name.to_lowercase();
    let old = set
        .materials
        .iter()
        .position(|material| material.name == name)
        .map(|at| set.materials.remove(at));
    let is_taken = |id: &u8| {
        set.materials.iter().any(|other| other.id == *id)
            || file.materials.values().any(|other| other.id == Some(*id))
    };
    let id = match (&old, entry.id) {
        (Some(old), Some(id)) if id != old.id => {
            return Err(format!("its id is {}, which cannot change", old.id));
        }
        (Some(old), _) => old.id,
        (None, id) => id
            .or_else(|| (FIRST_USER_ID..=u8::MAX).find(|id| !is_taken(id)))
            .ok_or("there is no free id")?,
    };
    let base = traits(entry, old.as_ref().map(|old| &old.base))?;
    let blank = || Material {
        id,
        name,
        description: String::new(),
        group: None,
        in_library: false,
        hidden: false,
        indestructible: false,
        base: base.clone(),
        states: BTreeMap::new(),
    };
    let mut material = old.unwrap_or_else(blank);
    for (state, entry) in &entry.states {
        if entry.id.is_some()
            || entry.description.is_some()
            || entry.group.is_some()
            || entry.hidden.is_some()
            || entry.indestructible.is_some()
            || !entry.states.is_empty()
        {
            return Err(format!(
                "the state `{state}` cannot have its own id, description, group, hidden, indestructible or states"
            ));
        }
        let inherited = material
            .states
            .remove(&state.to_lowercase())
            .unwrap_or(Traits { levels: None, ..base.clone() });
        material.states.insert(state.to_lowercase(), traits(entry, Some(&inherited))?);
    }
    let is_rigid = |traits: &Traits| traits.is_solid_as(Structure::Rigid);
    if !material.states.contains_key(RUBBLE)
        && material.states.values().chain([&base]).any(is_rigid)
    {
        let powder = Entry { phase: Some(Phase::Powder), ..Entry::default() };
        let rubble = traits(&powder, Some(&Traits { levels: None, ..base.clone() }))?;
        material.states.insert(RUBBLE.into(), Traits { opacity: base.opacity, ..rubble });
    }
    material.description = entry.description.clone().unwrap_or(material.description);
    material.group = entry.group.clone().or(material.group);
    material.hidden = entry.hidden.unwrap_or(material.hidden);
    material.indestructible = entry.indestructible.unwrap_or(material.indestructible);
    material.base = base;

    // Rules that name a property stay valid when its last material gives it up.
    set.properties.extend(
        material
            .states
            .values()
            .chain([&material.base])
            .flat_map(|traits| traits.properties.clone()),
    );
    set.properties.sort();
    set.properties.dedup();
    set.materials.push(material);
    Ok(())
}

fn traits(entry: &Entry, inherited: Option<&Traits>) -> Result<Traits, String> {
    let missing = |key: &str| format!("the key `{key}` is missing");
    let phase = entry.phase.or(inherited.map(|old| old.phase)).ok_or_else(|| missing("phase"))?;
    // What follows from the phase is inherited only while the phase is.
    let alike = inherited.filter(|old| old.phase == phase);
    let (opacity, finish) = match phase {
        Phase::Gas => (0.3, Finish::Plain),
        Phase::Liquid => (1.0, Finish::Glossy),
        Phase::Powder => (1.0, Finish::Grains),
        Phase::Solid => (1.0, Finish::Plain),
    };
    let density = entry.density.or(inherited.map(|old| old.density));
    let repose = entry.repose.or(entry.pile.map(Pile::repose));
    let properties = entry
        .properties
        .as_ref()
        .map(|names| names.iter().map(|name| name.to_lowercase()).collect());
    Ok(Traits {
        phase,
        density: density
            .or((phase == Phase::Solid).then_some(2_500.0))
            .ok_or_else(|| missing("density"))?,
        viscosity: entry.viscosity.or(inherited.map(|old| old.viscosity)).unwrap_or(Traits::RUNNY),
        fall_speed: entry.fall_speed.or(alike.and_then(|old| old.fall_speed)),
        hardness: entry.hardness.or(inherited.map(|old| old.hardness)).unwrap_or(Traits::FIRM),
        repose: repose.or(inherited.map(|old| old.repose)).unwrap_or(Pile::Loose.repose()),
        wind_threshold: entry.wind_threshold.or(alike.and_then(|old| old.wind_threshold)),
        structure: entry.structure.or(inherited.map(|old| old.structure)).unwrap_or_default(),
        shatters: entry.shatters.or(inherited.map(|old| old.shatters)).unwrap_or(Traits::TOUGH),
        drifts: entry.drifts.or(alike.map(|old| old.drifts)).unwrap_or(phase == Phase::Gas),
        properties: properties.or(inherited.map(|old| old.properties.clone())).unwrap_or_default(),
        levels: entry.levels.or(inherited.and_then(|old| old.levels)),
        colors: entry
            .colors
            .clone()
            .or(inherited.map(|old| old.colors.clone()))
            .ok_or_else(|| missing("colors"))?,
        opacity: entry.opacity.or(alike.map(|old| old.opacity)).unwrap_or(opacity),
        glow: entry.glow.or(inherited.map(|old| old.glow)).unwrap_or_default(),
        finish: entry.finish.or(inherited.map(|old| old.finish)).unwrap_or(finish),
        thermal: thermal(entry, inherited, phase)?,
    })
}

fn thermal(entry: &Entry, inherited: Option<&Traits>, phase: Phase) -> Result<Thermal, String> {
    // A powder is a solid in pieces, and melts as that does.
    let is_alike = inherited
        .is_some_and(|old| old.phase == phase || !(old.phase.is_fluid() || phase.is_fluid()));
    let old = inherited.map(|old| old.thermal.clone()).unwrap_or_default();
    let old = if is_alike { old } else { old.in_any_phase() };
    let either = |first: &Option<PhaseChange>, second: &Option<PhaseChange>, names: &str| match (
        first, second,
    ) {
        (Some(_), Some(_)) => Err(format!("{names} are one key: give only one of them")),
        _ => Ok(first.clone().or(second.clone())),
    };
    Ok(Thermal {
        conductivity: entry.conductivity.or(old.conductivity),
        heat_capacity: entry.heat_capacity.or(old.heat_capacity),
        temperature: entry.temperature.or(old.temperature),
        melts: either(&entry.melts, &entry.boils, "`melts` and `boils`")?.or(old.melts),
        freezes: either(&entry.freezes, &entry.condenses, "`freezes` and `condenses`")?
            .or(old.freezes),
        escapes: entry.escapes.unwrap_or(old.escapes),
    })
}

/// Where the text says what is wrong, unless the fault is in what it was added to.
fn span_of(place: &Place, file: &File, toml: &TomlText) -> Option<Range<usize>> {
    match place {
        Place::Set => None,
        Place::Reaction(at, key) => Some(file.reactions.get(*at)?.span_of(key)),
        Place::Material { name, state, key } => {
            let states = state.iter().flat_map(|state| ["states", state]);
            let path: Vec<&str> =
                ["materials", name].into_iter().chain(states).chain([*key]).collect();
            let root = toml.table().ok()?;
            let (mut table, mut spans) = (Some(&root), Vec::new());
            for step in path {
                let synonyms = [("melts", "boils"), ("freezes", "condenses")];
                let is_step = |key: &str| key == step || synonyms.contains(&(step, key));
                let found = table.and_then(|table| {
                    table.iter().find(|(key, _)| is_step(&key.get_ref().to_lowercase()))
                });
                spans.extend(found.map(|(key, _)| key.span()));
                table = found.and_then(|(_, value)| value.get_ref().as_table());
            }
            spans.into_iter().skip(1).next_back()
        }
    }
}
