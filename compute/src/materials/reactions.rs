//! Reactions compiled to tables that are indexed by the codes of two cells.

use std::collections::BTreeMap;

use super::rule::{self, Case, Contact, Product, Role};
use super::{Code, CodeSet, Form, MaterialError, MaterialSet, Place, SHADES};
use crate::wgsl_struct;

wgsl_struct! {
    /// One thing that may happen to two cells. Those of one pair are adjacent, by rising `last_roll`.
    pub(crate) struct Outcome {
        /// It happens for a 16-bit roll up to this, unless an earlier one does.
        last_roll: u32,
        /// Each is a code, perhaps with `TAKES_SHADE`, or else `UNCHANGED`.
        first: u32,
        second: u32,
    }
}

/// What happens to each pair of codes, and a coarse test for pairs to which anything can.
pub(crate) struct ReactionTable {
    /// By section, first code and second code: 0 for nothing, or else the last roll that does
    /// anything in the top half, and the index of the first outcome in the bottom half.
    pub entries: Vec<u32>,
    pub outcomes: Vec<Outcome>,
    /// The codes that can change with no neighbour.
    pub unstable: CodeSet,
    /// Any other reaction is between a code of one of these sets and a code of its partner.
    pub partners: Vec<(CodeSet, CodeSet)>,
}

/// A reaction's index, and what its cells become in the order of an entry's codes.
type Candidate = (usize, Product, Product);

impl ReactionTable {
    /// The section for a cell and the one above it.
    pub const STACKED: u32 = 0;
    /// The section for cells side by side.
    pub const BESIDE: u32 = 1 << 16;
    /// The section for one cell, whose first code is 0.
    pub const ALONE: u32 = 2 << 16;
    pub const UNCHANGED: u32 = 1 << 8;
    pub const TAKES_SHADE: u32 = 1 << 9;
    const ROLLS: f64 = 65_536.0;

    pub(super) fn new(set: &MaterialSet, forms: &[Form]) -> Result<Self, MaterialError> {
        let mut candidates = vec![Vec::<Candidate>::new(); Self::ALONE as usize + 256];
        let (mut unstable, mut partners) = (CodeSet::default(), Vec::new());
        for (index, reaction) in set.reactions.iter().enumerate() {
            let wrong = |key, problem: String| MaterialError {
                place: Place::Reaction(index, key),
                message: format!("rule \"{}\": {problem}", reaction.rule),
            };
            if !(0.0..=1.0).contains(&reaction.chance) {
                return Err(wrong("chance", "chance must be from 0 to 1".into()));
            }
            let cases = rule::parse(&reaction.rule, set, forms)
                .map_err(|problem| wrong("rule", problem))?;
            let mut offer = |section: u32, first: Role, second: Role| {
                for (a, b) in
                    first.matches.iter().flat_map(|a| second.matches.iter().map(move |b| (a, b)))
                {
                    let entry =
                        &mut candidates[section as usize + usize::from(a) * 256 + usize::from(b)];
                    let products = (if_changed(a, first.product), if_changed(b, second.product));
                    if products != (Product::Unchanged, Product::Unchanged) {
                        entry.push((index, products.0, products.1));
                    }
                }
            };
            let mut sides = (CodeSet::default(), CodeSet::default());
            for case in cases.into_iter().filter(|_| reaction.chance > 0.0) {
                match case {
                    Case::Alone(cell) => {
                        offer(
                            Self::ALONE,
                            Role { matches: CodeSet::from_iter([0]), product: Product::Unchanged },
                            cell,
                        );
                        unstable = unstable | cell.matches;
                    }
                    Case::Touching(first, contact, second) => {
                        let orders = [
                            (Contact::Under, Self::STACKED, first, second),
                            (Contact::Over, Self::STACKED, second, first),
                        ];
                        let beside = [
                            (Contact::Beside, Self::BESIDE, first, second),
                            (Contact::Beside, Self::BESIDE, second, first),
                        ];
                        for (kind, section, a, b) in orders.into_iter().chain(beside) {
                            if contact == kind || contact == Contact::Any {
                                offer(section, a, b);
                            }
                        }
                        sides = (sides.0 | first.matches, sides.1 | second.matches);
                    }
                }
            }
            partners.push(sides);
        }
        let (entries, outcomes) = tabulate(set, candidates)?;
        Ok(Self { entries, outcomes, unstable, partners: merge_partners(partners, unstable) })
    }
}

/// A rule that would leave a cell as it is must not keep its chunk awake.
fn if_changed(code: Code, product: Product) -> Product {
    match product {
        Product::Exactly(new) if new == code => Product::Unchanged,
        Product::Shaded(first) if first / SHADES == code / SHADES => Product::Unchanged,
        _ => product,
    }
}

fn tabulate(
    set: &MaterialSet,
    candidates: Vec<Vec<Candidate>>,
) -> Result<(Vec<u32>, Vec<Outcome>), MaterialError> {
    // Index 0 stays unused, so that only an empty entry is 0.
    let mut outcomes = vec![bytemuck::Zeroable::zeroed()];
    let mut known = BTreeMap::from([(Vec::new(), 0)]);
    let mut entry_for = |list: Vec<Candidate>| {
        *known.entry(list).or_insert_with_key(|list| {
            let start = outcomes.len() as u32;
            let (mut chance_left, mut last_roll) = (1.0, 0);
            for ways in list.chunk_by(|a, b| a.0 == b.0) {
                // A rule that fits a pair both ways round shares its chance between them.
                let share = chance_left * set.reactions[ways[0].0].chance / ways.len() as f64;
                for &(_, first, second) in ways {
                    chance_left -= share;
                    last_roll = (((1.0 - chance_left) * ReactionTable::ROLLS).round() as u32)
                        .clamp(1, 1 << 16)
                        - 1;
                    outcomes.push(Outcome {
                        last_roll,
                        first: encode(first),
                        second: encode(second),
                    });
                }
            }
            last_roll << 16 | start
        })
    };
    let entries = candidates.into_iter().map(&mut entry_for).collect();
    if outcomes.len() > 1 << 16 {
        let message =
            "the reactions overlap in too many ways: use fewer rules with `*` or `!`".into();
        return Err(MaterialError { place: Place::Set, message });
    }
    Ok((entries, outcomes))
}

fn encode(product: Product) -> u32 {
    match product {
        Product::Unchanged => ReactionTable::UNCHANGED,
        Product::Exactly(code) => code.into(),
        Product::Shaded(code) => u32::from(code) | ReactionTable::TAKES_SHADE,
    }
}

/// The step pass tests every block against each pair, so fewer is faster.
fn merge_partners(pairs: Vec<(CodeSet, CodeSet)>, unstable: CodeSet) -> Vec<(CodeSet, CodeSet)> {
    let mut merged: Vec<(CodeSet, CodeSet)> = Vec::new();
    for (a, b) in pairs.into_iter().map(|(a, b)| (a & !unstable, b & !unstable)) {
        match merged.iter_mut().find(|pair| pair.0 == a) {
            _ if a.is_empty() || b.is_empty() => {}
            Some(pair) => pair.1 = pair.1 | b,
            None => merged.push((a, b)),
        }
    }
    merged
}
