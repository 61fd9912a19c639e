//! Reactions compiled to a table that is indexed by the codes of two cells.
//!
//! Most pairs do nothing on most ticks, so a pair is only looked up once it has passed a coarse roll
//! of one in a power of two, which is made for 32 pairs at once. The table's own roll is scaled up to match.

use std::collections::BTreeMap;

use glam::UVec4;

use super::rule::{self, Case, Contact, Product, Role};
use super::{Code, CodeSet, MaterialError, MaterialSet, MaterialState, Place, SHADES};
use crate::wgsl_struct;

/// How two cells lie. The first of a stacked pair is the lower, and a cell alone is the second of a
/// pair whose first code is 0.
#[derive(Clone, Copy, PartialEq, Eq)]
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
        /// Three outcomes, and then the index of the next node or 0. An outcome is the last 16-bit
        /// roll that picks it, and then the two new codes. A pair's last takes any roll.
        words: UVec4,
    }
}

/// What happens to each pair of codes.
pub(crate) struct ReactionTable {
    /// Each pair's first, by section, first code and second code. The others follow.
    pub nodes: Vec<Node>,
    /// Exactly the pairs that can react.
    pub pairs: Vec<Pairs>,
    /// The codes that can change with no neighbour.
    pub unstable: CodeSet,
    /// A coarser test: any other reaction is between a code of one of these sets and one of its partner.
    pub partners: Vec<(CodeSet, CodeSet)>,
}

/// A reaction's index, and the two codes that it makes.
type Candidate = (usize, [Code; 2]);
/// By section, first code and second code.
type Candidates = Vec<Vec<Candidate>>;

impl ReactionTable {
    /// The coarse roll is from one in 1 to one in 64.
    pub const TIERS: u32 = 7;
    /// The fall pass tests every row against both sets of each.
    pub const MOST_PARTNERS: usize = 6;
    const MOST_CANDIDATES: usize = 1 << 20;

    pub(super) fn new(set: &MaterialSet, forms: &[MaterialState]) -> Result<Self, MaterialError> {
        let mut candidates: Candidates = vec![Vec::new(); entry_index(Section::Alone, 1, 0)];
        let (mut unstable, mut partners, mut count) = (CodeSet::default(), Vec::new(), 0);
        for (index, reaction) in set.reactions.iter().enumerate() {
            let wrong = |key, problem: &str| MaterialError {
                place: Place::Reaction(index, key),
                message: format!("rule \"{}\": {problem}", reaction.rule),
            };
            if !(0.0..=1.0).contains(&reaction.chance) {
                return Err(wrong("chance", "chance must be from 0 to 1"));
            }
            let cases = rule::parse(&reaction.rule, set, forms)
                .map_err(|problem| wrong("rule", &problem))?;
            let mut sides = (CodeSet::default(), CodeSet::default());
            for case in cases.into_iter().filter(|_| reaction.chance > 0.0) {
                match case {
                    Case::Alone(cell) => unstable = unstable | cell.matches,
                    Case::Touching(first, _, second) => {
                        sides = (sides.0 | first.matches, sides.1 | second.matches)
                    }
                }
                for (section, first, second) in arrangements(case) {
                    count += offer(&mut candidates, index, section, first, second);
                }
            }
            partners.push(sides);
            if count > Self::MOST_CANDIDATES {
                return Err(wrong(
                    "rule",
                    "the rules up to this one match too many pairs: use fewer `*` and `!`",
                ));
            }
        }
        let partners = merge_partners(
            partners,
            unstable,
            forms.iter().filter(|form| form.id == 0).map(|form| form.codes.start).collect(),
        );
        let mut table = Self {
            nodes: vec![Node::default(); candidates.len()],
            pairs: Vec::new(),
            unstable,
            partners,
        };
        for section in [Section::Stacked, Section::Beside, Section::Alone] {
            table.add_section(section, set, &candidates);
        }
        Ok(table)
    }

    fn add_section(&mut self, section: Section, set: &MaterialSet, candidates: &Candidates) {
        // First codes that react with the same second ones, as often, are tested together.
        let mut groups = BTreeMap::<(u32, CodeSet), CodeSet>::new();
        for first in 0..=if section == Section::Alone { 0 } else { Code::MAX } {
            let mut by_tier = [CodeSet::default(); Self::TIERS as usize];
            for second in 0..=Code::MAX {
                let at = entry_index(section, first, second);
                if !candidates[at].is_empty() {
                    let (tier, outcomes) = outcomes_of(set, &candidates[at], [first, second]);
                    self.link(at, &outcomes);
                    by_tier[tier as usize].insert(second);
                }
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
    fn link(&mut self, mut at: usize, outcomes: &[u32]) {
        for (count, three) in outcomes.chunks(3).enumerate() {
            if count > 0 {
                self.nodes[at].words.w = self.nodes.len() as u32;
                at = self.nodes.len();
                self.nodes.push(Node::default());
            }
            self.nodes[at].words.as_mut()[..three.len()].copy_from_slice(three);
        }
    }
}

/// A pair's tier, and its outcomes once it has passed that tier's roll.
fn outcomes_of(
    set: &MaterialSet,
    candidates: &[Candidate],
    unchanged: [Code; 2],
) -> (u32, Vec<u32>) {
    let mut so_far = 0.0;
    let mut cumulative = Vec::new();
    for ways in candidates.chunk_by(|a, b| a.0 == b.0) {
        // A rule that fits a pair both ways round shares its chance between them.
        let share = (1.0 - so_far) * set.reactions[ways[0].0].chance / ways.len() as f64;
        for &(_, products) in ways {
            so_far += share;
            cumulative.push((so_far, products));
        }
    }
    let fits = |tier: &u32| so_far * f64::from(1 << tier) <= 1.0;
    let tier = (1..ReactionTable::TIERS).take_while(fits).count() as u32;
    let outcome = |(chance, [first, second]): (f64, [Code; 2])| {
        let rolls = ((chance * f64::from(65_536 << tier)).round() as u32).clamp(1, 65_536);
        (rolls - 1) << 16 | u32::from(first) << 8 | u32::from(second)
    };
    (tier, cumulative.into_iter().chain([(1.0, unchanged)]).map(outcome).collect())
}

fn entry_index(section: Section, first: Code, second: Code) -> usize {
    (section as usize) << 16 | usize::from(first) << 8 | usize::from(second)
}

/// The ways that a case's cells can lie.
fn arrangements(case: Case) -> Vec<(Section, Role, Role)> {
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

/// Adds a reaction to every pair that it would change, and returns how many pairs it matches.
fn offer(
    candidates: &mut Candidates,
    reaction: usize,
    section: Section,
    first: Role,
    second: Role,
) -> usize {
    let pairs = first.matches.iter().flat_map(|a| second.matches.iter().map(move |b| [a, b]));
    let add = |&[a, b]: &[Code; 2]| {
        let shade = (a % SHADES + b % SHADES) % SHADES;
        let products = [first.product.of(a, shade), second.product.of(b, shade)];
        // One that changes nothing would keep its chunk awake for ever.
        if products != [a, b] {
            candidates[entry_index(section, a, b)].push((reaction, products));
        }
    };
    pairs.inspect(add).count()
}

/// Merges pairs of sets until few are left, each time the two that raise the fewest false alarms.
fn merge_partners(
    rules: Vec<(CodeSet, CodeSet)>,
    unstable: CodeSet,
    empty: CodeSet,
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
        if let Some(choice) = best.filter(|_| pairs.len() > ReactionTable::MOST_PARTNERS) {
            pairs[choice.0] = merged(choice);
            pairs.remove(choice.1);
        }
    }
    pairs
}
