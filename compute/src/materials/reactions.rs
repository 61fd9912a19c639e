//! Reactions compiled to a table that is indexed by the codes of two cells.
//!
//! Most pairs do nothing on most ticks, so a pair is only looked up once it has passed a coarse roll
//! of one in a power of two, which is made for 32 pairs at once. The table's own roll is scaled up to match.

use std::collections::BTreeMap;

use glam::UVec4;

use super::rule::{Case, Contact, Product, Role, Rule};
use super::{Code, CodeSet, Materials, Trigger};
use crate::grid::Palette;
use crate::{GpuError, wgsl_struct};

/// How two cells lie. The first of a stacked pair is the lower, and a cell alone is the second of a
/// pair whose first code is 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Section {
    Stacked,
    Beside,
    Alone,
}

/// Every pair of one of `firsts` and one of `seconds` can react, and is looked up one time in 2^`tier`.
pub(crate) struct Pairs {
    pub section: Section,
    pub tier: u32,
    pub firsts: CodeSet,
    pub seconds: CodeSet,
}

wgsl_struct! {
    /// Part of a pair's list of outcomes, as one load. Few pairs need a second.
    #[derive(Default)]
    pub(crate) struct Node {
        /// Two outcomes, each as its two new stored codes, and then the last roll that picks each. A
        /// higher roll changes nothing. The second may instead be `LINK` and the index of the next node.
        words: UVec4,
    }
}

/// What happens to each pair of the codes in a palette.
#[derive(Default)]
pub(crate) struct ReactionTable {
    /// A line for each first stored code and section, with a node for each second code, and then the
    /// nodes that continue lists. Pairs that cannot react are never looked up, so a wide table keeps
    /// only a stretch of each line, and begins with a node for each that says where its start would be.
    pub nodes: Vec<Node>,
    /// Exactly the pairs that can react.
    pub pairs: Vec<Pairs>,
    /// The codes that can change with no neighbour.
    pub unstable: CodeSet,
    /// A coarser test: any other reaction is between a code of one of these sets and one of its partner.
    pub partners: Vec<(CodeSet, CodeSet)>,
}

/// One way for a rule to change a pair.
struct Candidate {
    section: Section,
    pair: [Code; 2],
    rule: usize,
    products: [Code; 2],
}

impl ReactionTable {
    /// The coarse roll is from one in 1 to one in 64.
    pub const TIERS: u32 = 7;
    pub const LINK: u32 = 1 << 31;
    pub const SECTIONS: u32 = 3;
    const MOST_CANDIDATES: usize = 1 << 22;

    /// The fall pass tests every row against both sets of each of `most_partners`.
    pub fn new(
        materials: &Materials,
        palette: &Palette,
        most_partners: usize,
    ) -> Result<Self, GpuError> {
        let held = |role: Role| Role { matches: role.matches & palette.codes(), ..role };
        let (mut candidates, mut unstable, mut partners) = (vec![], CodeSet::default(), vec![]);
        for (index, rule) in materials.rules().iter().enumerate() {
            if rule.trigger.is_some() {
                continue;
            }
            let mut sides = (CodeSet::default(), CodeSet::default());
            for &case in &rule.cases {
                let case = match case {
                    Case::Alone(cell) => Case::Alone(held(cell)),
                    Case::Touching(a, contact, b) => Case::Touching(held(a), contact, held(b)),
                };
                match case {
                    Case::Alone(cell) => unstable = unstable | cell.matches,
                    Case::Touching(a, _, b) => sides = (sides.0 | a.matches, sides.1 | b.matches),
                }
                for (section, first, second) in arrangements(case) {
                    candidates.extend(candidates_of(index, section, first, second));
                }
                if candidates.len() > Self::MOST_CANDIDATES {
                    let problem = "the rules match too many pairs of this world's materials: \
                                   use fewer `*` and `!`";
                    return Err(GpuError::BeyondLimit(problem.into()));
                }
            }
            partners.push(sides);
        }
        let empty = CodeSet::from_iter([materials.empty()]);
        let lines = palette.stored_count() * Self::SECTIONS;
        let nodes = if palette.is_wide() { lines } else { lines * palette.stored_count() };
        let mut table = Self {
            nodes: vec![Node::default(); nodes as usize],
            pairs: Vec::new(),
            unstable,
            partners: merge_partners(partners, unstable, empty, most_partners),
        };
        candidates.sort_by_key(|it| (it.section, it.pair));
        for of_section in candidates.chunk_by(|a, b| a.section == b.section) {
            table.add_section(of_section, materials.rules(), palette);
        }
        Ok(table)
    }

    /// The rarest coarse roll that still passes as often as `chance`.
    pub(super) fn tier_of(chance: f64) -> u32 {
        (1..Self::TIERS).take_while(|tier| chance * f64::from(1 << tier) <= 1.0).count() as u32
    }

    /// The highest fine roll that makes up `chance` after the coarse roll of `tier`.
    pub(super) fn last_roll(chance: f64, tier: u32) -> u32 {
        ((chance * (1_u64 << (u32::BITS + tier)) as f64).round() - 1.0) as u32
    }

    fn add_section(&mut self, candidates: &[Candidate], rules: &[Rule], palette: &Palette) {
        let section = candidates[0].section;
        // First codes that react with the same second ones, as often, are tested together.
        let mut groups = BTreeMap::<(u32, CodeSet), CodeSet>::new();
        for of_first in candidates.chunk_by(|a, b| a.pair[0] == b.pair[0]) {
            let first = of_first[0].pair[0];
            let stored_first = if section == Section::Alone { 0 } else { palette.stored(first) };
            let line = (stored_first * Self::SECTIONS + section as u32) as usize;
            let mut start = line * palette.stored_count() as usize;
            if palette.is_wide() {
                let ends = [0, of_first.len() - 1];
                let [lowest, highest] =
                    ends.map(|at| palette.stored(of_first[at].pair[1]) as usize);
                start = self.nodes.len() - lowest;
                self.nodes.resize(start + highest + 1, Node::default());
                self.nodes[line].words.x = start as u32;
            }

            let mut by_tier = [CodeSet::default(); Self::TIERS as usize];
            for of_pair in of_first.chunk_by(|a, b| a.pair == b.pair) {
                let (second, (tier, outcomes)) = (of_pair[0].pair[1], outcomes_of(of_pair, rules));
                self.link(start + palette.stored(second) as usize, &outcomes, palette);
                by_tier[tier as usize].insert(second);
            }
            for group in (0..).zip(by_tier).filter(|(_, seconds)| !seconds.is_empty()) {
                groups.entry(group).or_default().insert(first);
            }
        }
        self.pairs.extend(groups.into_iter().map(|((tier, seconds), firsts)| Pairs {
            section,
            tier,
            firsts,
            seconds,
        }));
    }

    /// Makes `outcomes` a list that starts at the node `at`.
    fn link(&mut self, mut at: usize, mut outcomes: &[Outcome], palette: &Palette) {
        let packed =
            |it: &Outcome| palette.stored(it.products[0]) << 16 | palette.stored(it.products[1]);
        while let [first, _, _, ..] = outcomes {
            let next = self.nodes.len();
            self.nodes[at].words =
                UVec4::new(packed(first), Self::LINK | next as u32, first.last_roll, u32::MAX);
            self.nodes.push(Node::default());
            (at, outcomes) = (next, &outcomes[1..]);
        }
        let (first, last) = (&outcomes[0], &outcomes[outcomes.len() - 1]);
        self.nodes[at].words =
            UVec4::new(packed(first), packed(last), first.last_roll, last.last_roll);
    }
}

struct Outcome {
    last_roll: u32,
    products: [Code; 2],
}

/// A pair's tier, and its outcomes once it has passed that tier's roll.
fn outcomes_of(candidates: &[Candidate], rules: &[Rule]) -> (u32, Vec<Outcome>) {
    let mut so_far = 0.0;
    let mut cumulative = Vec::new();
    for ways in candidates.chunk_by(|a, b| a.rule == b.rule) {
        // A rule that fits a pair both ways round shares its chance between them.
        let share = (1.0 - so_far) * rules[ways[0].rule].chance / ways.len() as f64;
        for way in ways {
            so_far += share;
            cumulative.push((so_far, way.products));
        }
    }
    let tier = ReactionTable::tier_of(so_far);
    let outcome = |(chance, products)| Outcome {
        last_roll: ReactionTable::last_roll(chance, tier),
        products,
    };
    (tier, cumulative.into_iter().map(outcome).collect())
}

/// The ways that a case's cells can lie.
pub(super) fn arrangements(case: Case) -> Vec<(Section, Role, Role)> {
    match case {
        Case::Alone(cell) => vec![(
            Section::Alone,
            Role { matches: CodeSet::from_iter([0]), product: Product::Unchanged },
            cell,
        )],
        Case::Touching(first, contact, second) => {
            let all = [
                (Contact::Under, (Section::Stacked, first, second)),
                (Contact::Over, (Section::Stacked, second, first)),
                (Contact::Beside, (Section::Beside, first, second)),
                (Contact::Beside, (Section::Beside, second, first)),
            ];
            all.into_iter()
                .filter(|(kind, _)| contact == *kind || contact == Contact::Any)
                .map(|(_, way)| way)
                .collect()
        }
    }
}

/// Every pair that a rule would change.
fn candidates_of(
    rule: usize,
    section: Section,
    first: Role,
    second: Role,
) -> impl Iterator<Item = Candidate> {
    let pairs = first.matches.iter().flat_map(move |a| second.matches.iter().map(move |b| [a, b]));
    pairs.filter_map(move |pair| {
        Some(Candidate { section, pair, rule, products: products_of(pair, &first, &second)? })
    })
}

/// What a pair becomes, unless it stays as it is, which would keep its chunk awake for ever.
pub(super) fn products_of(
    pair @ [a, b]: [Code; 2],
    first: &Role,
    second: &Role,
) -> Option<[Code; 2]> {
    Some([first.product.of(a, b), second.product.of(b, a)]).filter(|products| *products != pair)
}

impl Materials {
    /// Why the reaction at this index can never happen, if that is so and its chance is not 0.
    pub fn why_idle(&self, reaction: usize) -> Option<&'static str> {
        let at = self.rules().iter().position(|rule| rule.index == reaction)?;
        let ways = |rule: &Rule| {
            rule.cases.iter().flat_map(|&case| arrangements(case)).collect::<Vec<_>>()
        };
        let own = ways(&self.rules()[at]);
        if own
            .iter()
            .all(|(_, first, second)| first.matches.is_empty() || second.matches.is_empty())
        {
            return Some("no cell matches it");
        }
        if self.rules()[at].trigger.as_ref().is_some_and(Trigger::has_effect) {
            return None;
        }
        let changes = own
            .iter()
            .flat_map(|&(section, first, second)| candidates_of(at, section, first, second));
        let mut changes = changes.peekable();
        if changes.peek().is_none() {
            return Some("it changes none of the cells that it matches");
        }
        let certain: Vec<_> = self.rules()[..at]
            .iter()
            .filter(|rule| rule.chance == 1.0 && rule.trigger.is_none())
            .flat_map(ways)
            .collect();
        let is_taken = |Candidate { section, pair: [a, b], .. }| {
            certain.iter().any(|(other, first, second)| {
                *other == section
                    && first.matches.contains(a)
                    && second.matches.contains(b)
                    && products_of([a, b], first, second).is_some()
            })
        };
        changes
            .all(is_taken)
            .then_some("earlier rules with a chance of 1 take every cell that it matches")
    }
}

/// Merges pairs of sets until few are left, each time the two that raise the fewest false alarms.
fn merge_partners(
    rules: Vec<(CodeSet, CodeSet)>,
    unstable: CodeSet,
    empty: CodeSet,
    most: usize,
) -> Vec<(CodeSet, CodeSet)> {
    // Empty space is nearly everywhere, so it counts for many codes.
    let weight = |set: CodeSet| i64::from(set.count() + 256 * (set & empty).count());
    let alarms = |(a, b): (CodeSet, CodeSet)| weight(a) * weight(b);
    let mut pairs: Vec<(CodeSet, CodeSet)> = Vec::new();
    for (a, b) in rules
        .into_iter()
        .map(|(a, b)| (a & !unstable, b & !unstable))
        .filter(|&pair| alarms(pair) > 0)
    {
        pairs.push((a, b));
        let choices =
            (0..pairs.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let merged = |(earlier, later): (usize, usize)| {
            (pairs[earlier].0 | pairs[later].0, pairs[earlier].1 | pairs[later].1)
        };
        let best = choices.min_by_key(|&choice| {
            alarms(merged(choice)) - alarms(pairs[choice.0]) - alarms(pairs[choice.1])
        });
        if let Some(choice) = best.filter(|_| pairs.len() > most) {
            pairs[choice.0] = merged(choice);
            pairs.remove(choice.1);
        }
    }
    pairs
}
