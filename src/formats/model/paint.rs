//! The solid that holds the colours of models, as its levels. It gains a state for each step of glass
//! or of glow that a model has.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use zandbak_compute::materials::{Color, Finish, Material, MaterialState, Traits};
use zandbak_compute::{Code, Materials, Phase};

use super::palette::{self, MOST_SWATCHES};
use super::{Light, Swatch};
use crate::World;

const PAINT: &str = "paint";

fn paint(materials: &Materials) -> Result<&Material> {
    materials.find(PAINT).ok().context("a model needs the material `paint`")
}

/// Those of its forms that hold models' colours. A user may have given it others.
fn forms(materials: &Materials) -> Result<impl Iterator<Item = (&MaterialState, Light)>> {
    let id = paint(materials)?.id;
    let own = materials.forms().iter().filter(move |form| form.id == id);
    Ok(own.filter_map(|form| Some((form, Light::all().find(|light| light.state() == form.state)?))))
}

/// Each code that a model's cell can have, and what it looks like.
pub fn swatches(materials: &Materials) -> Result<(Vec<Code>, Vec<Swatch>)> {
    let of_form = |(form, light): (&MaterialState, Light)| {
        form.codes.clone().map(move |code| (code, Swatch { color: materials.color(code), light }))
    };
    Ok(forms(materials)?.flat_map(of_form).unzip())
}

/// Gives it the swatches of `counts`, or as near as its most levels allow. Levels that the world's
/// cells already use keep theirs. Codes may change.
pub fn lend(counts: &BTreeMap<Swatch, u64>, world: &mut World) -> Result<()> {
    let (materials, in_use) = (&world.materials, world.cells.code_set());
    let mut material = paint(materials)?.clone();
    let (mut held, mut base_codes) = (Vec::new(), 0);
    // A cell's variant is a byte, which all the states share.
    let others = materials.codes_where(|form| form.id == material.id).count() as usize
        - swatches(materials)?.0.len();
    let room = MOST_SWATCHES - others;
    for (form, light) in forms(materials)? {
        let used =
            form.codes.clone().rposition(|code| in_use.contains(code)).map_or(0, |at| at + 1);
        let swatch = |code| Swatch { color: materials.color(code), light };
        held.extend(form.codes.clone().take(used).map(swatch));
        if light == Light::Matt {
            base_codes = form.codes.len();
        }
    }
    let base = material.base.clone();
    if base.levels.is_some() && base.phase == Phase::Solid {
        palette::extend(&mut held, counts, room);
    } else {
        let matt = |(&swatch, &count)| (Swatch { light: Light::Matt, ..swatch }, count);
        palette::extend(&mut held, &counts.iter().map(matt).collect(), base_codes);
    }
    for light in Light::all() {
        let own = held.iter().filter(|swatch| swatch.light == light);
        let mut colors: Vec<_> = own.map(|swatch| Color(swatch.color)).collect();
        match light.state() {
            Some(name) if colors.is_empty() => drop(material.states.remove(&name)),
            Some(name) => drop(material.states.insert(name, state(&base, light, colors))),
            None => {
                // It keeps the levels that it had, as far as the states leave room.
                let spare = (room + 1).saturating_sub(held.len());
                let levels = base_codes.min(colors.len() + spare).max(colors.len());
                colors.resize(levels, *colors.last().unwrap_or(&Color(Swatch::GRAY.color)));
                material.base.levels = base.levels.and(Some(levels as u8));
                material.base.colors = colors;
            }
        }
    }
    let mut set = materials.set().clone();
    set.materials
        .iter_mut()
        .filter(|old| old.id == material.id)
        .for_each(|old| *old = material.clone());
    world.set_materials(Materials::new(set)?)
}

fn state(base: &Traits, light: Light, colors: Vec<Color>) -> Traits {
    Traits {
        levels: Some(colors.len() as u8),
        colors,
        opacity: light.opacity(),
        glow: light.glow(),
        finish: if let Light::Glass(_) = light { Finish::Glossy } else { base.finish },
        ..base.clone()
    }
}
