//! The `[[reactions]]` of a materials file.

use std::ops::Range;

use anyhow::Result;
use serde::Deserialize;
use toml::Spanned;
use zandbak_compute::materials::{Neighbours, Reaction, Temperatures, Throw};
use zandbak_compute::{MaterialSet, Materials, nearest_name};

use crate::text::TomlText;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ReactionEntry {
    rule: Spanned<String>,
    chance: Option<Spanned<f64>>,
    seconds: Option<Spanned<f64>>,
    after: Option<Spanned<f64>>,
    temperature: Option<Spanned<Temperatures>>,
    #[serde(alias = "neighbors")]
    neighbours: Option<Spanned<Vec<Neighbours>>>,
    blast: Option<Spanned<u32>>,
    throw: Option<Spanned<Throw>>,
}

fn value<T: Clone>(key: &Option<Spanned<T>>) -> Option<T> {
    key.clone().map(Spanned::into_inner)
}

impl ReactionEntry {
    /// Where it gives this key, or else its rule.
    pub fn span_of(&self, key: &str) -> Range<usize> {
        let given = match key {
            "chance" => self.chance.as_ref().map(Spanned::span),
            "seconds" => self.seconds.as_ref().map(Spanned::span),
            "after" => self.after.as_ref().map(Spanned::span),
            "temperature" => self.temperature.as_ref().map(Spanned::span),
            "neighbours" => self.neighbours.as_ref().map(Spanned::span),
            "blast" => self.blast.as_ref().map(Spanned::span),
            "throw" => self.throw.as_ref().map(Spanned::span),
            _ => None,
        };
        given.unwrap_or(self.rule.span())
    }

    fn reaction(&self, toml: &TomlText) -> Result<Reaction> {
        if let Some(extra) = [&self.chance, &self.seconds, &self.after].into_iter().flatten().nth(1)
        {
            return Err(toml.error(extra, "a rule takes one of `chance`, `seconds` and `after`"));
        }
        Ok(Reaction {
            rule: self.rule.get_ref().clone(),
            chance: value(&self.chance).unwrap_or(1.0),
            seconds: value(&self.seconds),
            after: value(&self.after),
            temperature: value(&self.temperature),
            neighbours: value(&self.neighbours).unwrap_or_default(),
            blast: value(&self.blast),
            throw: value(&self.throw),
            in_library: false,
        })
    }
}

/// A rule's text as it is compared.
fn plain(rule: &str) -> String {
    rule.to_lowercase().replace('→', "->").split_whitespace().collect()
}

fn cells_before(rule: &str) -> Option<String> {
    Some(plain(rule.split_once("->")?.0))
}

/// Puts a file's rules before those that were there, so that they win, and in place of any with the
/// same text.
pub(super) fn add(set: &mut MaterialSet, entries: &[ReactionEntry], toml: &TomlText) -> Result<()> {
    let added = entries.iter().map(|entry| entry.reaction(toml)).collect::<Result<Vec<_>>>()?;
    let is_replaced =
        |old: &mut Reaction| added.iter().any(|it| plain(&it.rule) == plain(&old.rule));
    let replaced = Vec::from_iter(set.reactions.extract_if(.., is_replaced));
    // The library gives some of the core's rules more outcomes, which go with them.
    for old in replaced.iter().filter(|old| !old.in_library) {
        set.reactions
            .retain(|it| !it.in_library || cells_before(&it.rule) != cells_before(&old.rule));
    }
    for (entry, new) in entries.iter().zip(&added).filter(|(_, new)| new.chance == 0.0) {
        if replaced.iter().all(|old| plain(&old.rule) != plain(&new.rule)) {
            let nearest = nearest_name(&new.rule, set.reactions.iter().map(|it| it.rule.as_str()));
            let hint =
                nearest.map(|rule| format!("; the nearest is \"{rule}\"")).unwrap_or_default();
            let problem = "`chance = 0` switches nothing off, as no earlier rule has this text";
            toml.warn(entry.rule.span(), format!("{problem}{hint}"));
        }
    }
    set.reactions.splice(..0, added);
    Ok(())
}

pub(super) fn warn_of_idle(entries: &[ReactionEntry], materials: &Materials, toml: &TomlText) {
    const LEAST_CHANCE: f64 = 1e-11;
    for (index, ReactionEntry { rule, chance, .. }) in entries.iter().enumerate() {
        if let Some(why) = materials.why_idle(index) {
            toml.warn(rule.span(), format!("this rule can never fire: {why}"));
        }
        if let Some(chance) =
            chance.as_ref().filter(|it| 0.0 < *it.get_ref() && *it.get_ref() < LEAST_CHANCE)
        {
            toml.warn(
                chance.span(),
                format!("a chance below {LEAST_CHANCE:e} is rounded to 4e-12 or more"),
            );
        }
    }
}
