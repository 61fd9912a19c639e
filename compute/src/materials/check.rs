//! What a set of materials must satisfy before it is compiled.

use super::{CLASSES, Material, MaterialSet, Phase, RUBBLE, SHADES, Structure, Traits, rule};

/// The most reactions in a set.
const MAX_REACTIONS: usize = 1024;
/// The most levels of a powder.
const MAX_LEVELS: u8 = 64;
/// A cell's variant is a byte.
const MAX_VARIANTS: usize = 256;
/// So many of the materials that take the most room are named when it runs out.
const LARGEST_NAMED: usize = 5;

/// Where in a set a mistake is, so that a reader can point at its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// A key of a material, or of one of its states.
    Material {
        /// The material's name.
        name: String,
        /// The state's name, unless it is the base.
        state: Option<String>,
        /// The key, or an empty string for the whole table.
        key: &'static str,
    },
    /// A key of the reaction at this index.
    Reaction(usize, &'static str),
    /// The set as a whole.
    Set,
}

/// A mistake in a set of materials.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct MaterialError {
    /// Where it is.
    pub place: Place,
    /// What it is.
    pub message: String,
}

pub(super) fn check(set: &MaterialSet) -> Result<(), MaterialError> {
    let mut classes = 0;
    for (at, material) in set.materials.iter().enumerate() {
        let wrong =
            |state: Option<&String>, (key, problem): (&'static str, String)| MaterialError {
                place: Place::Material { name: material.name.clone(), state: state.cloned(), key },
                message: format!("material `{}`: {problem}", material.name),
            };
        check_material(material, &set.materials[..at]).map_err(|problem| wrong(None, problem))?;
        for (state, traits, _) in material.forms() {
            check_state(set, state, traits).map_err(|problem| wrong(state, problem))?;
        }
        classes += material.class_count();
        if classes > CLASSES {
            return Err(wrong(None, ("", out_of_room(set))));
        }
    }
    if !set.materials.iter().any(|material| material.id == 0) {
        return Err(MaterialError {
            place: Place::Set,
            message: "no material has id 0, to fill empty space".into(),
        });
    }
    if set.reactions.len() > MAX_REACTIONS {
        let message = format!("there are more than {MAX_REACTIONS} reactions");
        return Err(MaterialError { place: Place::Reaction(MAX_REACTIONS, "rule"), message });
    }
    Ok(())
}

fn out_of_room(set: &MaterialSet) -> String {
    let mut sizes: Vec<_> = set.materials.iter().map(|it| (it.class_count(), &it.name)).collect();
    sizes.sort_by_key(|&(classes, _)| std::cmp::Reverse(classes));
    let total = |sizes: &[(usize, _)]| sizes.iter().map(|size| size.0).sum::<usize>();
    let (largest, others) = sizes.split_at(LARGEST_NAMED.min(sizes.len()));
    let named: String = largest.iter().map(|(size, name)| format!("`{name}` {size}, ")).collect();
    format!(
        "there is no room for it: all the materials share {CLASSES} classes, one for each state or \
         for four levels, and these need {}: {named}and {} others {}",
        total(&sizes),
        others.len(),
        total(others)
    )
}

type Problem = (&'static str, String);

fn require(
    holds: bool,
    key: &'static str,
    problem: impl FnOnce() -> String,
) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err((key, problem())) }
}

fn check_name(name: &str, key: &'static str) -> Result<(), Problem> {
    require(rule::is_name(name), key, || {
        format!(
            "`{name}` cannot be used in rules: a name is a letter followed by letters, digits and `_`, other than over, under, beside and base"
        )
    })
}

fn check_material(material: &Material, earlier: &[Material]) -> Result<(), Problem> {
    check_name(&material.name, "")?;
    for other in earlier {
        require(other.name != material.name, "", || "it is defined twice".into())?;
        require(other.id != material.id, "id", || {
            format!("id {} belongs to `{}`", other.id, other.name)
        })?;
    }
    let variants: usize = material.forms().map(|(.., codes)| usize::from(codes)).sum();
    require(variants <= MAX_VARIANTS, "", || {
        format!(
            "its states have {variants} shades and levels in all, and the most is {MAX_VARIANTS}"
        )
    })?;
    let is_rigid = material.forms().any(|(_, traits, _)| traits.is_solid_as(Structure::Rigid));
    let has_rubble = material.states.get(RUBBLE).is_some_and(|it| it.phase == Phase::Powder);
    require(!is_rigid || has_rubble, "structure", || {
        format!("a rigid solid breaks into its state `{RUBBLE}`, which must be a powder")
    })?;
    let is_plain_gas = material.base.phase == Phase::Gas
        && material.base.levels.is_none()
        && material.states.is_empty();
    require(material.id != 0 || is_plain_gas, "phase", || {
        "it fills empty space, so it must be a gas with no states or levels".into()
    })
}

fn check_state(set: &MaterialSet, state: Option<&String>, traits: &Traits) -> Result<(), Problem> {
    state.map_or(Ok(()), |name| check_name(name, ""))?;
    for property in &traits.properties {
        check_name(property, "properties")?;
        let is_material = set.materials.iter().any(|material| &material.name == property);
        require(!is_material, "properties", || {
            format!("the property `{property}` has the name of a material")
        })?;
    }
    require(traits.density.is_finite() && traits.density > 0.0, "density", || {
        "density must be a number above 0".into()
    })?;
    require(traits.viscosity.is_finite() && traits.viscosity >= 0.0, "viscosity", || {
        "viscosity must be a number of Pa·s, and not negative".into()
    })?;
    let slow = 0.1..=crate::units::CELL_A_TICK;
    require(traits.fall_speed.is_none_or(|speed| slow.contains(&speed)), "fall_speed", || {
        format!("fall_speed must be from {} to {} m/s", slow.start(), slow.end())
    })?;
    require((1.0..=100.0).contains(&traits.hardness), "hardness", || {
        "hardness must be from 1 to 100".into()
    })?;
    let is_angle = Traits::REPOSES.contains(&traits.repose) || traits.repose == Traits::UPRIGHT;
    require(is_angle, "repose", || {
        let (least, most) = Traits::REPOSES.into_inner();
        format!(
            "repose must be from {least} to {most} degrees, or 90 for a powder that never slides"
        )
    })?;
    let is_speed = |speed: f64| speed.is_finite() && speed > 0.0;
    require(traits.wind_threshold.is_none_or(is_speed), "wind_threshold", || {
        "wind_threshold must be a number of m/s above 0".into()
    })?;
    require(traits.shatters.is_finite() && traits.shatters >= 0.0, "shatters", || {
        "shatters must be a number of m/s, and not negative".into()
    })?;
    require(!traits.colors.is_empty(), "colors", || "colors needs at least one colour".into())?;
    require((0.0..=1.0).contains(&traits.opacity), "opacity", || {
        "opacity must be from 0 to 1".into()
    })?;
    require((0.0..=100.0).contains(&traits.glow), "glow", || "glow must be from 0 to 100".into())?;
    traits.thermal.check(set)?;
    // More would spread a moving state over classes, which would then sort themselves by weight.
    let most = match traits.phase {
        Phase::Gas | Phase::Liquid => SHADES as u8,
        Phase::Powder => MAX_LEVELS,
        Phase::Solid => u8::MAX,
    };
    require(traits.levels.is_none_or(|levels| (1..=most).contains(&levels)), "levels", || {
        format!(
            "levels must be from 1 to {} in a solid, to {MAX_LEVELS} in a powder, or to {SHADES} in a gas or a liquid",
            u8::MAX
        )
    })
}
