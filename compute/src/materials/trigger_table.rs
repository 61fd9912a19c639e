//! Triggers compiled to a list for each code that is the first cell of some.
//!
//! As in the step, a cell is only looked up once it has passed a coarse roll. One fine roll then
//! serves its whole list: each entry has its own stretch of the values that it can take.

use std::collections::BTreeMap;

use bytemuck::Zeroable;
use glam::{DVec3, IVec2, UVec2};

use super::reactions::products_of;
use super::rule::{Case, Contact, Product, Rule};
use super::{CODES, Code, CodeSet, Materials, ReactionTable, Trigger};
use crate::flight::in_speed_units;
use crate::grid::Palette;
use crate::wgsl_struct;

/// A bit for each stored code.
type StoredSet = [u32; CODES / 32];

wgsl_struct! {
    /// So many of the 26 cells around the first cell or the second must be among some codes.
    pub(crate) struct Count {
        codes: StoredSet,
        least: u32,
        most: u32,
        /// 1 for the second cell.
        around: u32,
    }
}

wgsl_struct! {
    /// A trigger, for one code of its first cell.
    pub(crate) struct Entry {
        /// For each cell: a stored code, which may have `SHADED`; or else `KEPT` or `COPIED`.
        products: UVec2,
        /// The coldest and the hottest, in °C.
        temperatures: IVec2,
        /// Upwards and in any direction, as `launch` takes them.
        throw_speeds: IVec2,
        /// A radius, or 0.
        blast_radius: u32,
        /// The index of the code's next entry, or 0.
        next: u32,
        /// Where the second cell may be: any of `ABOVE`, `BELOW` and `BESIDE`, or else `ALONE`.
        places: u32,
        /// It passes the coarse roll one time in 2^`tier`.
        tier: u32,
        /// The first fine roll that picks it, and how many more do.
        first_roll: u32,
        more_rolls: u32,
        /// It is tried on one tick in so many.
        period: u32,
        /// How many of `counts` are in use.
        count_count: u32,
        /// The second cells with which it does something.
        partners: StoredSet,
        counts: [Count; Trigger::MOST_CROWDS],
    }
}

/// A test for 32 cells at once that lets through all that a rule fits, and some more.
pub(crate) struct Filter {
    pub firsts: CodeSet,
    /// Nothing for a cell alone.
    pub seconds: Option<CodeSet>,
    pub tier: u32,
    pub period: u32,
}

#[derive(Default)]
pub(crate) struct TriggerTable {
    /// The first entry of each stored code, and then those that continue lists.
    pub entries: Vec<Entry>,
    pub filters: Vec<Filter>,
}

/// One way for a code to be the first cell of a trigger.
struct Way<'a> {
    rule: &'a Rule,
    trigger: &'a Trigger,
    case: &'a Case,
}

impl TriggerTable {
    /// A touching pair is tried on one tick in so many: along each axis, with each of its neighbours.
    pub const TURNS: u32 = 6;
    pub const SHADED: u32 = 1 << 16;
    pub const KEPT: u32 = 1 << 17;
    pub const COPIED: u32 = 1 << 18;
    pub const ALONE: u32 = 1;
    pub const ABOVE: u32 = 2;
    pub const BELOW: u32 = 4;
    pub const BESIDE: u32 = 8;

    pub fn new(materials: &Materials, palette: &Palette) -> Self {
        let mut ways = BTreeMap::<Code, Vec<Way>>::new();
        for rule in materials.rules() {
            let Some(trigger) = &rule.trigger else { continue };
            for case in rule.cases.iter().filter(|case| case.fits_among(!CodeSet::default())) {
                for code in (case.roles()[0].matches & palette.codes()).iter() {
                    ways.entry(code).or_default().push(Way { rule, trigger, case });
                }
            }
        }
        let mut entries = vec![Entry::zeroed(); palette.stored_count() as usize];
        let mut filters = BTreeMap::<_, Filter>::new();
        for (code, ways) in ways {
            // The rolls go by all of a code's triggers, so that they are the same for any palette.
            let rolled = ways.iter().filter(|way| way.trigger.timer.is_none());
            let tier = ReactionTable::tier_of(rolled.map(Way::chance).sum());
            let (mut last, mut first_roll) = (None::<usize>, 0_u32);
            for way in ways {
                let Some(mut entry) = way.entry(code, tier, materials, palette) else { continue };
                entry.first_roll = first_roll;
                first_roll = first_roll.wrapping_add(entry.more_rolls).wrapping_add(1);
                if !way.case.fits_among(palette.codes()) {
                    continue;
                }
                let Entry { tier, period, .. } = entry;
                let blank = Filter { firsts: CodeSet::default(), seconds: None, tier, period };
                filters
                    .entry((way.rule.index, period))
                    .or_insert(blank)
                    .admit(code, way.case, tier);
                let mut at = palette.stored(code) as usize;
                if let Some(last) = last {
                    at = entries.len();
                    entries[last].next = at as u32;
                    entries.push(entry);
                }
                (entries[at], last) = (entry, Some(at));
            }
        }
        Self { entries, filters: filters.into_values().collect() }
    }
}

impl Filter {
    fn admit(&mut self, first: Code, case: &Case, tier: u32) {
        self.firsts.insert(first);
        self.tier = self.tier.min(tier);
        if let Case::Touching(.., second) = case {
            self.seconds = Some(self.seconds.unwrap_or_default() | second.matches);
        }
    }
}

fn stored_set(codes: CodeSet, palette: &Palette) -> StoredSet {
    let mut words = StoredSet::zeroed();
    for stored in (codes & palette.codes()).iter().map(|code| palette.stored(code)) {
        words[stored as usize / 32] |= 1 << (stored % 32);
    }
    words
}

impl Way<'_> {
    /// For each time that it is tried. The step would try a pair on every other tick.
    fn chance(&self) -> f64 {
        match self.case {
            Case::Alone(_) => self.rule.chance,
            Case::Touching(..) => {
                (self.rule.chance * f64::from(TriggerTable::TURNS) / 2.0).min(1.0)
            }
        }
    }

    /// Nothing if it would do nothing, which would keep its chunk awake for ever.
    fn entry(
        &self,
        code: Code,
        tier: u32,
        materials: &Materials,
        palette: &Palette,
    ) -> Option<Entry> {
        let Self { trigger, case, .. } = self;
        let codes = &materials.form(code)?.codes;
        let tier = if trigger.timer.is_some() { 0 } else { tier };
        let temperatures = trigger.temperatures.clone().unwrap_or(i32::MIN..=i32::MAX);
        let mut entry = Entry {
            temperatures: IVec2::new(*temperatures.start(), *temperatures.end()),
            places: TriggerTable::ALONE,
            tier,
            count_count: trigger.crowds.len() as u32,
            more_rolls: ReactionTable::last_roll(self.chance(), tier),
            period: trigger
                .timer
                .map_or(1, |ticks| (ticks / codes.len() as f64).round().max(1.0) as u32),
            ..Entry::zeroed()
        };
        for (count, crowd) in entry.counts.iter_mut().zip(&trigger.crowds) {
            let (least, most) = ((*crowd.counts.start()).into(), (*crowd.counts.end()).into());
            let (codes, around) = (stored_set(crowd.of, palette), crowd.around as u32);
            *count = Count { codes, least, most, around };
        }
        if trigger.timer.is_some() && code > codes.start {
            return Some(Entry { products: UVec2::splat(palette.stored(code - 1)), ..entry });
        }

        let throw = trigger.throw.unwrap_or_default();
        entry.throw_speeds = in_speed_units(DVec3::new(throw.up, throw.spread, 0.0)).truncate();
        entry.blast_radius = trigger.blast.unwrap_or(0);
        let packed = |product| match product {
            Product::Exactly(code) => palette.stored(code),
            Product::Shaded(code) => palette.stored(code) | TriggerTable::SHADED,
            Product::Partner => TriggerTable::COPIED,
            Product::Unchanged => TriggerTable::KEPT,
        };
        entry.products = case.roles().map(|role| packed(role.product)).into();
        match case {
            Case::Alone(cell) => {
                (trigger.has_effect() || cell.product.of(code, 0) != code).then_some(entry)
            }
            Case::Touching(first, contact, second) => {
                let does_something = |&partner: &Code| {
                    trigger.has_effect() || products_of([code, partner], first, second).is_some()
                };
                let partners = (second.matches & palette.codes()).iter().filter(does_something);
                let places = match contact {
                    Contact::Any => {
                        TriggerTable::ABOVE | TriggerTable::BELOW | TriggerTable::BESIDE
                    }
                    Contact::Over => TriggerTable::BELOW,
                    Contact::Under => TriggerTable::ABOVE,
                    Contact::Beside => TriggerTable::BESIDE,
                };
                Some(Entry { places, partners: stored_set(partners.collect(), palette), ..entry })
            }
        }
    }
}
