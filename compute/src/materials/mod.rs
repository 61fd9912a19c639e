//! The material table: definitions compiled to cell codes, predicates and reaction tables.
//!
//! A code is a class and then a shade or level. Each state of each material takes one class, or one
//! for every four levels. Gases come first, then liquids and powders, each by weight, so that
//! movement is only a comparison of classes.

mod check;
mod code_set;
mod definition;
mod encounters;
mod phases;
mod reactions;
mod rule;
mod structure;
mod thermal;
mod trigger;
mod trigger_table;

use std::ops::Range;
use std::sync::Arc;

use glam::UVec3;

pub use check::{MaterialError, Place};
pub use code_set::CodeSet;
pub use definition::{Color, Finish, Material, MaterialSet, Phase, Pile, Reaction, Traits};
pub use definition::{Neighbours, Temperatures, Throw};
pub use encounters::Encounter;
pub(crate) use reactions::{Node, Pairs, ReactionTable, Section};
use rule::Rule;
pub use structure::{RUBBLE, Structure};
pub use thermal::{PhaseChange, TEMPERATURES, Thermal};
pub(crate) use trigger::Trigger;
pub(crate) use trigger_table::{Count, Entry, Filter, TriggerTable};

use crate::random::first_shade;
use crate::{Cells, Module, nearest_name};

pub(crate) const MODULES: &[Module] = &[phases::MODULE];

/// A cell, with its state and its shade or level. Its meaning depends on the table, so files hold
/// public ids instead, which are bytes. The GPU holds it as a [`crate::grid::CellFormat`] says.
pub type Code = u16;

/// How many classes the materials can share.
pub const CLASSES: usize = 511;
/// Codes in a class.
pub const SHADES: Code = 4;
/// Every code is below this.
pub const CODES: usize = (CLASSES + 1) * SHADES as usize;

/// One state of one material, and its codes.
#[derive(Clone, Debug)]
pub struct MaterialState {
    /// The material's public id.
    pub id: u8,
    /// The state's name, or `None` for the material as it is poured.
    pub state: Option<String>,
    /// How it behaves and looks.
    pub traits: Traits,
    /// One for each shade or level.
    pub codes: Range<Code>,
    /// The variant of its first code: see [`Materials::identity`].
    first_variant: u8,
}

impl MaterialState {
    /// Whether it is a gas, but not the one that fills empty space.
    pub fn is_other_gas(&self) -> bool {
        self.traits.phase == Phase::Gas && self.id != 0
    }

    /// Whether its codes are shades.
    pub fn is_shaded(&self) -> bool {
        self.traits.levels.is_none() && self.codes.len() > 1
    }

    /// The code of a new cell with this shade. One with levels starts at the highest.
    #[inline]
    pub fn new_cell(&self, shade: u8) -> Code {
        if self.is_shaded() {
            self.codes.start + Code::from(shade) % SHADES
        } else {
            self.codes.end - 1
        }
    }
}

/// A compiled [`MaterialSet`]. Clones share it.
#[derive(Clone)]
pub struct Materials(Arc<Table>);

struct Table {
    set: MaterialSet,
    forms: Vec<MaterialState>,
    form_by_code: Vec<Option<u16>>,
    base_by_id: [Option<u16>; 256],
    rules: Vec<Rule>,
}

impl Materials {
    /// Checks and compiles `set`.
    pub fn new(set: MaterialSet) -> Result<Self, MaterialError> {
        check::check(&set)?;
        let forms = number_forms(&set);
        let (mut form_by_code, mut base_by_id) = (vec![None; CODES], [None; 256]);
        for (at, form) in (0..).zip(&forms) {
            form_by_code[form.codes.start.into()..form.codes.end.into()].fill(Some(at));
            if form.state.is_none() {
                base_by_id[usize::from(form.id)] = Some(at);
            }
        }
        let rules = Rule::parse_all(&set, &forms)?;
        Ok(Self(Arc::new(Table { set, forms, form_by_code, base_by_id, rules })))
    }

    /// What it was compiled from.
    pub fn set(&self) -> &MaterialSet {
        &self.0.set
    }

    /// Every state of every material, in the order of their codes.
    pub fn forms(&self) -> &[MaterialState] {
        &self.0.forms
    }

    /// The material with this public id.
    pub fn get(&self, id: u8) -> Option<&Material> {
        self.set().materials.iter().find(|material| material.id == id)
    }

    /// The material of this name, in any letter case, or a message with the nearest name.
    pub fn find(&self, name: &str) -> Result<&Material, String> {
        let all = &self.set().materials;
        all.iter().find(|material| material.name.eq_ignore_ascii_case(name.trim())).ok_or_else(
            || {
                let nearest = nearest_name(name, all.iter().map(|material| material.name.as_str()));
                format!(
                    "there is no material `{name}`; the nearest is `{}`",
                    nearest.unwrap_or_default()
                )
            },
        )
    }

    /// The form that a code belongs to, unless it is unused.
    #[inline]
    pub fn form(&self, code: Code) -> Option<&MaterialState> {
        self.0.form_by_code.get(usize::from(code))?.map(|at| &self.0.forms[usize::from(at)])
    }

    /// A material as it is poured.
    #[inline]
    pub fn base(&self, id: u8) -> Option<&MaterialState> {
        self.0.base_by_id[usize::from(id)].map(|at| &self.0.forms[usize::from(at)])
    }

    /// The one code of empty space.
    pub fn empty(&self) -> Code {
        self.base(0).map_or(0, |form| form.codes.start)
    }

    /// The public id of each code, to index by code. Unused codes give 0.
    pub fn ids(&self) -> [u8; CODES] {
        std::array::from_fn(|code| self.id_of(code as Code))
    }

    /// The public id of a code.
    pub fn id_of(&self, code: Code) -> u8 {
        self.identity(code).0
    }

    /// A code's public id and its variant, which numbers a material's states, shades and levels.
    /// Unlike the code, the pair does not depend on which other materials are loaded.
    pub fn identity(&self, code: Code) -> (u8, u8) {
        self.form(code)
            .map_or((0, 0), |form| (form.id, form.first_variant + (code - form.codes.start) as u8))
    }

    /// A code's sRGB colour. Unused codes are black.
    pub fn color(&self, code: Code) -> [u8; 3] {
        let Some(form) = self.form(code) else { return [0; 3] };
        let colors = &form.traits.colors;
        let steps = (form.codes.len() - 1).max(1);
        let along = usize::from(code - form.codes.start) * (colors.len() - 1);
        let (Color(from), Color(to)) = (colors[along / steps], colors[along.div_ceil(steps)]);
        let past = along % steps;
        std::array::from_fn(|at| {
            ((usize::from(from[at]) * (steps - past) + usize::from(to[at]) * past) / steps) as u8
        })
    }

    /// Turns a grid of public ids into codes. It fails at the first id that names no
    /// material, and gives that cell and id.
    pub fn encode(&self, ids: &Cells<u8>) -> Result<Cells, (UVec3, u8)> {
        let by_id: [_; 256] = std::array::from_fn(|id| {
            self.base(id as u8).map(|form| (form.new_cell(0), form.is_shaded()))
        });
        let size = ids.size();
        let mut cells = Cells::filled(size, 0);
        for (y, z) in (0..size.y).flat_map(|y| (0..size.z).map(move |z| (y, z))) {
            for ((x, cell), &id) in (0..).zip(cells.line_mut(y, z)).zip(ids.line(y, z)) {
                let at = UVec3::new(x, y, z);
                let (code, is_shaded) = by_id[usize::from(id)].ok_or((at, id))?;
                *cell = if is_shaded { code + Code::from(first_shade(at)) } else { code };
            }
        }
        Ok(cells)
    }

    /// The id here of the table `from`'s material `id`. One of the library's goes by its name, since
    /// a user's may have taken its id or its place.
    pub fn id_for(&self, id: u8, from: &Self) -> Option<u8> {
        let old = from.get(id)?;
        let new = if old.in_library { self.find(&old.name).ok() } else { self.get(id) };
        new.map(|material| material.id)
    }

    /// Gives `cells` of the table `from` their codes in this one. A cell whose state is gone becomes
    /// its material as it is poured. It fails with the first id of theirs that this table lacks.
    pub fn recode(&self, cells: &mut Cells, from: &Self) -> Result<(), u8> {
        let (mut new_codes, mut lacking) = ([self.empty(); CODES], CodeSet::default());
        for old in from.forms() {
            let Some(id) = self.id_for(old.id, from) else {
                lacking = lacking | old.codes.clone().collect();
                continue;
            };
            let same = self.forms().iter().find(|new| new.id == id && new.state == old.state);
            let new = same.or(self.base(id)).ok_or(old.id)?;
            for (offset, code) in (0..).zip(old.codes.clone()) {
                new_codes[usize::from(code)] = new.codes.start + offset % new.codes.len() as Code;
            }
        }
        if !lacking.is_empty()
            && let Some(code) = (lacking & cells.code_set()).iter().next()
        {
            return Err(from.id_of(code));
        }
        if from.codes_where(|_| true).iter().any(|code| new_codes[usize::from(code)] != code) {
            cells.codes_mut().iter_mut().for_each(|code| *code = new_codes[usize::from(*code)]);
        }
        Ok(())
    }

    /// The codes of the forms that pass `test`.
    pub fn codes_where(&self, test: impl Fn(&MaterialState) -> bool) -> CodeSet {
        codes_where(self.forms(), test)
    }

    /// What moving liquid turns a powder into: its material's state `sodden`, if that is a powder too.
    pub fn sodden_of(&self, powder: &MaterialState) -> Option<&MaterialState> {
        let is_sodden = |form: &MaterialState| form.state.as_deref() == Some("sodden");
        let is_powder = |form: &MaterialState| form.traits.phase == Phase::Powder;
        let mut states = self.forms().iter().filter(|form| form.id == powder.id && is_powder(form));
        (is_powder(powder) && !is_sodden(powder)).then(|| states.find(|form| is_sodden(form)))?
    }

    /// Every code of the states that cells of `codes` are in, or can come to be in by reacting, breaking or soaking.
    pub fn reachable_from(&self, codes: CodeSet) -> CodeSet {
        let whole_states = |codes: CodeSet| {
            self.codes_where(|form| form.codes.clone().any(|it| codes.contains(it)))
        };
        let mut reached = whole_states(codes);
        loop {
            let cases = self.rules().iter().flat_map(|rule| &rule.cases);
            let products: CodeSet = cases.flat_map(|case| case.products_among(reached)).collect();
            let held = self.forms().iter().filter(|form| reached.contains(form.codes.start));
            let worn = held.filter_map(|form| self.rubble_of(form).or(self.sodden_of(form)));
            let products = products | worn.map(|form| form.codes.start).collect();
            let is_warm = !(reached & self.codes_where(|form| self.stirs_heat(form))).is_empty();
            let products =
                if is_warm { products | self.products_of_heat(reached) } else { products };
            if reached.holds_all(products) {
                return reached;
            }
            reached = whole_states(reached | products);
        }
    }

    fn rules(&self) -> &[Rule] {
        &self.0.rules
    }
}

impl PartialEq for Materials {
    fn eq(&self, other: &Self) -> bool {
        self.set() == other.set()
    }
}

impl std::fmt::Debug for Materials {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_list()
            .entries(self.set().materials.iter().map(|material| &material.name))
            .finish()
    }
}

impl Material {
    fn class_count(&self) -> usize {
        self.forms().map(|(.., codes)| usize::from(codes.div_ceil(SHADES))).sum()
    }

    /// Its base state and then the others, each with its name and its number of codes.
    fn forms(&self) -> impl Iterator<Item = (Option<&String>, &Traits, Code)> {
        let states = self.states.iter().map(|(name, traits)| (Some(name), traits));
        // Empty space has no shades, which would only cost room in saves.
        let shades = if self.id == 0 { 1 } else { SHADES };
        [(None, &self.base)]
            .into_iter()
            .chain(states)
            .map(move |(name, traits)| (name, traits, traits.levels.map_or(shades, Code::from)))
    }
}

fn codes_where(forms: &[MaterialState], test: impl Fn(&MaterialState) -> bool) -> CodeSet {
    forms.iter().filter(|form| test(form)).map(|form| form.codes.clone()).collect()
}

fn number_forms(set: &MaterialSet) -> Vec<MaterialState> {
    let mut forms = Vec::new();
    for material in &set.materials {
        let mut first_variant = 0;
        for (state, traits, count) in material.forms() {
            forms.push(MaterialState {
                id: material.id,
                state: state.cloned(),
                traits: traits.clone(),
                codes: 0..count,
                first_variant: first_variant as u8,
            });
            first_variant += count;
        }
    }
    // Ties go by id, so that loading another material never reorders those already there.
    let rank = |form: &MaterialState| match form.traits.phase {
        Phase::Gas => (0, form.traits.density.to_bits(), form.id),
        Phase::Liquid | Phase::Powder => (1, form.traits.density.to_bits(), form.id),
        Phase::Solid => (2, 0, form.id),
    };
    forms.sort_by_key(rank);
    let mut next = 0;
    for form in &mut forms {
        form.codes = next..next + form.codes.end;
        next = form.codes.end.next_multiple_of(SHADES);
    }
    forms
}
