//! Triggers: the rules that need or do more than their own cells, and so have passes of their own.

use std::ops::RangeInclusive;

use super::rule::{CELLS, Case, Names, Problem, Rule, TICKS_A_SECOND};
use super::{CODES, CodeSet, Materials, Neighbours, Reaction, Temperatures, Throw};
use crate::units;

const NEIGHBOURS: u8 = 26;
/// As much as the shaders' `blast` takes.
const LARGEST_BLAST: u32 = 16;
/// In m/s.
const FASTEST_THROW: f64 = units::FASTEST_THROW * units::CELL_A_TICK;
/// In seconds: a day.
const LONGEST_TIMER: f64 = 86_400.0;

/// What a rule needs and does beyond its cells.
pub(crate) struct Trigger {
    /// The ticks in which a timer counts down all of a cell's levels.
    pub timer: Option<f64>,
    /// In whole °C.
    pub temperatures: Option<RangeInclusive<i32>>,
    pub crowds: Vec<Crowd>,
    pub blast: Option<u32>,
    pub throw: Option<Throw>,
}

/// So many of the cells around one of the rule's must be among some codes.
pub(crate) struct Crowd {
    pub of: CodeSet,
    pub counts: RangeInclusive<u8>,
    /// 0 for the first cell, and 1 for the second.
    pub around: usize,
}

impl Trigger {
    pub const MOST_CROWDS: usize = 2;
    /// The most that a code can be the first cell of.
    pub const MOST_OF_A_CODE: u8 = 15;

    /// Checks the keys of a reaction with these cases, and gives nothing if it has none of them.
    pub(super) fn of(
        reaction: &Reaction,
        cases: &[Case],
        names: &Names,
    ) -> Result<Option<Self>, Problem> {
        let &Reaction { after, temperature, ref neighbours, blast, throw, .. } = reaction;
        if blast.is_some_and(|radius| !(1..=LARGEST_BLAST).contains(&radius)) {
            return Err(("blast", format!("a blast's radius is from 1 to {LARGEST_BLAST} cells")));
        }
        let is_possible =
            |Throw { up, spread }| spread >= 0.0 && up.abs() + spread <= FASTEST_THROW;
        if !throw.is_none_or(is_possible) {
            let most = format!("`up` and `spread` add up to at most {FASTEST_THROW} m/s");
            return Err(("throw", format!("{most}, and `spread` is not negative")));
        }
        if neighbours.len() > Self::MOST_CROWDS {
            let problem = format!("a rule counts at most {} kinds of neighbour", Self::MOST_CROWDS);
            return Err(("neighbours", problem));
        }
        let crowds = neighbours.iter().map(|it| Crowd::new(it, cases, names));
        let timer = after.map(|seconds| timer(seconds, cases, names));
        let trigger = Self {
            timer: timer.transpose().map_err(|problem| ("after", problem))?,
            temperatures: temperature.map(whole_degrees).transpose()?,
            crowds: crowds.collect::<Result<_, _>>().map_err(|problem| ("neighbours", problem))?,
            blast,
            throw,
        };
        let is_conditional = after.is_some() || temperature.is_some() || !neighbours.is_empty();
        Ok((is_conditional || trigger.has_effect()).then_some(trigger))
    }

    /// Whether it does something even if its cells stay as they are.
    pub fn has_effect(&self) -> bool {
        self.blast.is_some() || self.throw.is_some()
    }
}

fn whole_degrees(Temperatures { min, max }: Temperatures) -> Result<RangeInclusive<i32>, Problem> {
    let coldest = min.map_or(i32::MIN, |celsius| celsius.ceil() as i32);
    let hottest = max.map_or(i32::MAX, |celsius| celsius.floor() as i32);
    if min.or(max).is_none() || coldest > hottest {
        let problem =
            "a temperature needs `min` or `max`, or both with a whole degree between them";
        return Err(("temperature", problem.into()));
    }
    Ok(coldest..=hottest)
}

fn timer(seconds: f64, cases: &[Case], names: &Names) -> Result<f64, String> {
    if !(seconds > 0.0 && seconds <= LONGEST_TIMER) {
        return Err(format!("`after` must be above 0, and at most {LONGEST_TIMER} seconds"));
    }
    for case in cases {
        let Case::Alone(cell) = case else {
            return Err("`after` is for a rule of one cell, which may count `neighbours`".into());
        };
        let cannot_count = names.forms.iter().any(|form| {
            let codes = CodeSet::from_iter(form.codes.clone());
            let counts = form.traits.levels >= Some(2) && cell.matches.holds_all(codes);
            !counts && !(codes & cell.matches).is_empty()
        });
        if cannot_count {
            return Err(
                "`after` counts down a cell's levels, so the rule must match whole states \
                        that have `levels` of 2 or more"
                    .into(),
            );
        }
    }
    Ok(seconds * TICKS_A_SECOND)
}

impl Crowd {
    fn new(neighbours: &Neighbours, cases: &[Case], names: &Names) -> Result<Self, String> {
        let Neighbours { of, min, max, around } = neighbours;
        let counts = min.unwrap_or(max.is_none().into())..=max.unwrap_or(NEIGHBOURS);
        if counts.is_empty() || *counts.end() > NEIGHBOURS {
            return Err(format!("`min` and `max` run from 0 to {NEIGHBOURS}, in that order"));
        }
        let cells = if let Some(Case::Alone(_)) = cases.first() { &CELLS[..1] } else { &CELLS };
        let around = around.as_deref().unwrap_or(CELLS[0]).trim();
        let around = cells.iter().position(|cell| *cell == around).ok_or_else(|| {
            format!(
                "`around` is `$1` for the rule's first cell, or `$2` for a second, not `{around}`"
            )
        })?;
        let of = String::from_iter(of.to_lowercase().split_whitespace());
        if of.contains("[n") || of.contains("[<n") {
            return Err("`of` cannot use the level `n`".into());
        }
        Ok(Self { of: names.reactant(&of, 0)?.0, counts, around })
    }
}

/// How many triggers each code is the first cell of.
pub(super) struct Tally([u8; CODES]);

impl Default for Tally {
    fn default() -> Self {
        Self([0; CODES])
    }
}

impl Tally {
    pub fn add(&mut self, rule: &Rule) -> Result<(), Problem> {
        let cases = rule
            .cases
            .iter()
            .filter(|case| rule.trigger.is_some() && case.fits_among(!CodeSet::default()));
        for code in cases.flat_map(|case| case.roles()[0].matches.iter()) {
            let count = &mut self.0[usize::from(code)];
            *count += 1;
            if *count > Trigger::MOST_OF_A_CODE {
                let problem = format!(
                    "a cell can be the first in at most {} rules with a temperature, neighbours, a \
                     timer, a blast or a throw; each level of a second cell's `[n]` counts as one",
                    Trigger::MOST_OF_A_CODE
                );
                return Err(("rule", problem));
            }
        }
        Ok(())
    }
}

impl Materials {
    /// Whether cells of these codes fit a trigger that passes `test`.
    pub(crate) fn has_trigger_among(&self, codes: CodeSet, test: fn(&Trigger) -> bool) -> bool {
        let rules = self.rules().iter().filter(|rule| rule.trigger.as_ref().is_some_and(test));
        rules.flat_map(|rule| &rule.cases).any(|case| case.fits_among(codes))
    }
}
