//! The text of a rule, such as `grass.root[n] beside air -> grass.root[n-1] + grass.runner[n-1]`.

use super::reactions::arrangements;
use super::trigger::{self, Trigger};
use super::{
    Code, CodeSet, MaterialError, MaterialSet, MaterialState, Phase, Place, Reaction, SHADES,
};
use crate::nearest_name;

/// Where a rule's first cell is, seen from its second.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contact {
    Any,
    Over,
    Under,
    Beside,
}

const CONTACTS: [(&str, Contact); 4] = [
    ("+", Contact::Any),
    ("over", Contact::Over),
    ("under", Contact::Under),
    ("beside", Contact::Beside),
];
/// Names a material as it is poured, without its other states.
const BASE: &str = "base";
const PHASES: [(&str, Phase); 4] = [
    ("gas", Phase::Gas),
    ("liquid", Phase::Liquid),
    ("powder", Phase::Powder),
    ("solid", Phase::Solid),
];
/// A rule's first cell and its second, as they were.
pub(super) const CELLS: [&str; 2] = ["$1", "$2"];
pub(super) const TICKS_A_SECOND: f64 = 60.0;

/// What a cell becomes.
#[derive(Clone, Copy)]
pub(super) enum Product {
    Unchanged,
    Exactly(Code),
    /// Some shade of the class that starts at this code.
    Shaded(Code),
    /// What the rule's other cell was.
    Partner,
}

impl Product {
    /// The new code of a cell. One that already is what it becomes keeps its own shade.
    pub fn of(self, old: Code, partner: Code) -> Code {
        let shade = (old % SHADES + partner % SHADES) % SHADES;
        match self {
            Self::Partner if partner / SHADES != old / SHADES => partner,
            Self::Exactly(code) => code,
            Self::Shaded(first) if first / SHADES != old / SHADES => first + shade,
            Self::Shaded(_) | Self::Partner | Self::Unchanged => old,
        }
    }
}

/// The cells that one side of a rule matches, and what they become.
#[derive(Clone, Copy)]
pub(super) struct Role {
    pub matches: CodeSet,
    pub product: Product,
}

/// A rule with a value for `n`.
#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "most cases are the larger")]
pub(super) enum Case {
    Alone(Role),
    Touching(Role, Contact, Role),
}

impl Case {
    /// Its first cell and its second, which for a cell alone is itself.
    pub fn roles(&self) -> [&Role; 2] {
        match self {
            Self::Alone(cell) => [cell, cell],
            Self::Touching(first, _, second) => [first, second],
        }
    }

    pub fn fits_among(&self, codes: CodeSet) -> bool {
        self.roles().iter().all(|role| !(role.matches & codes).is_empty())
    }

    /// A code of each new state that it can make from cells of these codes.
    pub fn products_among(&self, codes: CodeSet) -> impl Iterator<Item = Code> {
        let fits = self.fits_among(codes);
        self.roles().into_iter().filter(move |_| fits).filter_map(|role| match role.product {
            Product::Exactly(code) | Product::Shaded(code) => Some(code),
            Product::Partner | Product::Unchanged => None,
        })
    }
}

/// A reaction that has been parsed.
pub(super) struct Rule {
    /// Among the set's reactions.
    pub index: usize,
    pub chance: f64,
    pub cases: Vec<Case>,
    /// What it needs and does beyond its cells. With none, it is the step's to run.
    pub trigger: Option<Trigger>,
}

/// The key of a reaction that is wrong, and how.
pub(super) type Problem = (&'static str, String);

impl Rule {
    /// The most ways, in all, for the rules to fit a pair of codes.
    const MOST_PAIRS: usize = 1 << 20;
    /// Few worlds hold more codes at once, so a larger library never makes a rule too broad.
    const MOST_COUNTED: u32 = 256;

    /// The reactions of `set` that can happen, in order.
    pub fn parse_all(
        set: &MaterialSet,
        forms: &[MaterialState],
    ) -> Result<Vec<Self>, MaterialError> {
        let (mut rules, mut pairs, mut triggers) = (Vec::new(), 0, trigger::Tally::default());
        for (index, reaction) in set.reactions.iter().enumerate() {
            let wrong = |(key, problem): Problem| MaterialError {
                place: Place::Reaction(index, key),
                message: format!("rule \"{}\": {problem}", reaction.rule),
            };
            let names = Names { set, forms, in_library: reaction.in_library };
            let rule = Self::new(index, reaction, &names).map_err(wrong)?;
            if rule.chance == 0.0 {
                continue;
            }
            if !reaction.in_library {
                let counted = |role: Role| role.matches.count().min(Self::MOST_COUNTED) as usize;
                let ways = rule.cases.iter().flat_map(|&case| arrangements(case));
                pairs += ways.map(|(_, a, b)| counted(a) * counted(b)).sum::<usize>();
            }
            if pairs > Self::MOST_PAIRS {
                let problem =
                    "the rules up to this one match too many pairs: use fewer `*` and `!`";
                return Err(wrong(("rule", problem.into())));
            }
            triggers.add(&rule).map_err(wrong)?;
            rules.push(rule);
        }
        Ok(rules)
    }

    fn new(index: usize, reaction: &Reaction, names: &Names) -> Result<Self, Problem> {
        if !(0.0..=1.0).contains(&reaction.chance) {
            return Err(("chance", "chance must be from 0 to 1".into()));
        }
        let cases = parse(&reaction.rule, names).map_err(|problem| ("rule", problem))?;
        let is_pair = matches!(cases.first(), Some(Case::Touching(..)));
        // A touching pair shares a block on every other tick.
        let tries_a_second = TICKS_A_SECOND / if is_pair { 2.0 } else { 1.0 };
        let chance = match reaction.seconds {
            Some(seconds) if seconds > 0.0 => (tries_a_second * seconds).recip().min(1.0),
            Some(_) => return Err(("seconds", "seconds must be above 0".into())),
            None => reaction.chance,
        };
        Ok(Self { index, chance, trigger: Trigger::of(reaction, &cases, names)?, cases })
    }
}

pub(super) fn is_name(text: &str) -> bool {
    let is_taken = text == BASE || CONTACTS.iter().any(|(word, _)| *word == text);
    let is_word = text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
    text.starts_with(|c: char| c.is_ascii_lowercase()) && is_word && !is_taken
}

/// The cases of a rule: one, or one for each level that `n` can be.
fn parse(text: &str, names: &Names) -> Result<Vec<Case>, String> {
    let text = text.to_lowercase().replace('→', "->");
    let (left, right) =
        text.split_once("->").ok_or("a rule needs `->`, as in `fire + water -> air + steam`")?;
    let (reactants, contact) = split_cells(left)?;
    let (products, _) = split_cells(right)?;
    if reactants.len() != products.len() {
        return Err("each cell before `->` needs one after it, in the same order; write `air` for one that vanishes".into());
    }
    if right.contains("[n") && !left.contains("[n") {
        return Err("`n` must stand before `->` too".into());
    }
    let mut cases = Vec::new();
    let own_cells = &CELLS[..reactants.len()];
    if let Some(cell) =
        products.iter().find(|it| it.contains('$') && !own_cells.contains(&it.as_str()))
    {
        return Err(format!(
            "`{cell}` is none of its cells: write `$1` for the first, or `$2` for a second"
        ));
    }
    // A cell that becomes what it was stays as it is.
    let products = products.iter().zip(CELLS).map(|(to, own)| if to == own { "_" } else { to });
    let products = Vec::from_iter(products);
    let most_levels = names.forms.iter().filter_map(|form| form.traits.levels).max().unwrap_or(0);
    for n in 0..if left.contains("[n") { most_levels.max(64).into() } else { 1 } {
        let roles = reactants.iter().zip(&products).map(|(from, to)| names.role(from, to, n));
        match roles.collect::<Result<Vec<_>, _>>()?[..] {
            [Some(cell)] => cases.push(Case::Alone(cell)),
            [Some(first), Some(second)] => cases.push(Case::Touching(first, contact, second)),
            _ => {}
        }
    }
    Ok(cases)
}

/// Splits `a + b` or `a over b`, or leaves `a` whole. The parts lose their spaces.
fn split_cells(side: &str) -> Result<(Vec<String>, Contact), String> {
    // The plus of `[n+1]` joins no cells.
    let spaced: String =
        side.split_inclusive(['[', ']'])
            .map(|piece| {
                if piece.ends_with(']') {
                    piece.replace(' ', "")
                } else {
                    piece.replace('+', " + ")
                }
            })
            .collect();
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let contact_of =
        |word: &&str| CONTACTS.iter().find(|(name, _)| name == word).map(|(_, contact)| *contact);
    let cells: Vec<&[&str]> = words.split(|word| contact_of(word).is_some()).collect();
    if cells.len() > 2 || cells.iter().any(|cell| cell.is_empty()) {
        return Err(format!(
            "`{}` must be one cell, or two joined by `+`, `over`, `under` or `beside`",
            side.trim()
        ));
    }
    if let Some(pair) = cells
        .iter()
        .flat_map(|cell| cell.windows(2))
        .find(|pair| pair.iter().all(|word| is_name(word)))
    {
        let nearest = nearest_name(pair[1], CONTACTS.map(|(word, _)| word)).unwrap_or_default();
        return Err(format!(
            "`{}` does not join two cells; the nearest word that does is `{nearest}`",
            pair[1]
        ));
    }
    Ok((
        cells.iter().map(|cell| cell.concat()).collect(),
        words.iter().find_map(contact_of).unwrap_or(Contact::Any),
    ))
}

/// What the words of a rule stand for.
pub(super) struct Names<'a> {
    set: &'a MaterialSet,
    pub forms: &'a [MaterialState],
    /// The library's rules mean the same whatever names users' files have taken.
    in_library: bool,
}

/// `name.state[level]`.
struct Term<'a> {
    name: &'a str,
    state: Option<&'a str>,
    level: Option<&'a str>,
}

impl<'a> Term<'a> {
    fn new(text: &'a str) -> Self {
        let bracketed = text.strip_suffix(']').and_then(|text| text.split_once('['));
        let (path, level) = bracketed.map_or((text, None), |(path, level)| (path, Some(level)));
        let (name, state) =
            path.split_once('.').map_or((path, None), |(name, state)| (name, Some(state)));
        Self { name, state, level }
    }

    /// The code of its level in `form`, unless `n` puts that out of range.
    fn code(&self, level: &str, form: &MaterialState, n: i32) -> Result<Option<Code>, String> {
        let levels = form
            .traits
            .levels
            .ok_or_else(|| format!("`{}` has no levels in that state", self.name))?;
        let value = match level.strip_prefix('n') {
            Some("") => Some(n),
            Some(offset) if offset.starts_with(['+', '-']) => {
                offset.parse::<i8>().ok().map(|offset| n + i32::from(offset))
            }
            _ => level.parse::<u8>().ok().filter(|&value| value < levels).map(i32::from),
        };
        let value = value.ok_or_else(|| {
            format!("the level `{level}` must be from 0 to {}, or like `n` or `n-1`", levels - 1)
        })?;
        Ok((0..levels.into()).contains(&value).then(|| form.codes.start + value as Code))
    }
}

impl Names<'_> {
    /// The codes that a cell before `->` matches, and those of them whose material it names.
    pub fn reactant(&self, reactant: &str, n: i32) -> Result<(CodeSet, CodeSet), String> {
        let (mut matches, mut named) = (CodeSet::default(), CodeSet::default());
        for alternative in reactant.split('|') {
            let mut all = self.codes(|_| true);
            for text in alternative.split('&') {
                let term = Term::new(text.trim_start_matches('!'));
                let codes = self.matches(&term, n)?;
                let is_negated = text.starts_with('!');
                all = all & if is_negated { !codes } else { codes };
                if !is_negated
                    && self.phase(&term).is_none()
                    && self.set.materials.iter().any(|material| material.name == term.name)
                {
                    named = named | codes;
                }
            }
            matches = matches | all;
        }
        Ok((matches, named))
    }

    fn role(&self, reactant: &str, product: &str, n: i32) -> Result<Option<Role>, String> {
        let (matches, named) = self.reactant(reactant, n)?;
        if product == reactant || product == "_" {
            return Ok(Some(Role { matches, product: Product::Unchanged }));
        }
        let indestructible = self.set.materials.iter().filter(|material| material.indestructible);
        let ids: Vec<_> = indestructible.map(|material| material.id).collect();
        let spared = self.codes(|form| ids.contains(&form.id));
        let matches = matches & (named | !spared);
        Ok(self.product(&Term::new(product), n)?.map(|product| Role { matches, product }))
    }

    fn is_withdrawn(&self, term: &Term) -> bool {
        self.in_library && self.set.withdrawn.iter().any(|name| name == term.name)
    }

    /// The phase that a term names, unless a user has a material or a property of that name.
    fn phase(&self, term: &Term) -> Option<Phase> {
        let &(_, phase) = PHASES.iter().find(|(name, _)| *name == term.name)?;
        let is_taken = self.known().any(|name| name == term.name) && !self.in_library;
        (!is_taken && term.state.is_none() && term.level.is_none()).then_some(phase)
    }

    fn known(&self) -> impl Iterator<Item = &str> {
        self.set.materials.iter().map(|material| material.name.as_str()).chain(self.properties())
    }

    fn matches(&self, term: &Term, n: i32) -> Result<CodeSet, String> {
        if self.is_withdrawn(term) {
            return Ok(CodeSet::default());
        }
        if let Some(phase) = self.phase(term) {
            return Ok(self.codes(|form| form.traits.phase == phase));
        }
        if let Some(level) = term.level {
            let form = self.form(term)?;
            let code = term.code(level.trim_start_matches('<'), form, n)?;
            return Ok(match code {
                Some(limit) if level.starts_with('<') => (form.codes.start..limit).collect(),
                _ => code.into_iter().collect(),
            });
        }
        if term.name == "*" {
            return Ok(self.codes(|_| true));
        }
        if self.properties().any(|property| property == term.name) && term.state.is_none() {
            return Ok(self.codes(|form| {
                form.traits.properties.iter().any(|property| property == term.name)
            }));
        }
        let named = self.form(term)?;
        Ok(self.codes(|form| {
            form.id == named.id && (term.state.is_none() || form.state == named.state)
        }))
    }

    fn product(&self, term: &Term, n: i32) -> Result<Option<Product>, String> {
        if CELLS.contains(&term.name) {
            return Ok(Some(Product::Partner));
        }
        if self.is_withdrawn(term) {
            return Ok(None);
        }
        if self.properties().any(|property| property == term.name) || self.phase(term).is_some() {
            return Err(format!(
                "a cell cannot become the property `{}`: name a material",
                term.name
            ));
        }
        let form = self.form(term)?;
        Ok(match term.level {
            Some(level) => term.code(level, form, n)?.map(Product::Exactly),
            None if form.is_shaded() => Some(Product::Shaded(form.codes.start)),
            None => Some(Product::Exactly(form.new_cell(0))),
        })
    }

    fn form(&self, term: &Term) -> Result<&MaterialState, String> {
        let Some(material) = self.set.materials.iter().find(|material| material.name == term.name)
        else {
            let nearest = nearest_name(term.name, self.known()).unwrap_or_default();
            return Err(format!(
                "there is no material or property `{}`; the nearest is `{nearest}`",
                term.name
            ));
        };
        let state = term.state.filter(|&state| state != BASE);
        self.forms
            .iter()
            .find(|form| form.id == material.id && form.state.as_deref() == state)
            .ok_or_else(|| {
                let wanted = state.unwrap_or_default();
                let nearest =
                    nearest_name(wanted, material.states.keys().map(String::as_str).chain([BASE]));
                format!(
                    "`{}` has no state `{wanted}`; the nearest is `{}`",
                    term.name,
                    nearest.unwrap_or_default()
                )
            })
    }

    fn properties(&self) -> impl Iterator<Item = &str> {
        self.forms
            .iter()
            .flat_map(|form| &form.traits.properties)
            .chain(&self.set.properties)
            .map(String::as_str)
    }

    fn codes(&self, test: impl Fn(&MaterialState) -> bool) -> CodeSet {
        super::codes_where(self.forms, test)
    }
}
