//! What the rules say of one material, in terms of whole materials.

use std::collections::{BTreeMap, BTreeSet};

use super::rule::{Case, Product, Role};
use super::{Code, Materials};

/// A way in which a material turns into another, or turns another.
#[derive(Debug, PartialEq, Eq)]
pub struct Encounter {
    /// Public ids, of which any must touch it. With none, it happens by itself.
    pub partners: BTreeSet<u8>,
    /// A code of what it turns into.
    pub becomes: Option<Code>,
    /// The same for the partner.
    pub partner_becomes: Option<Code>,
}

impl Materials {
    /// Every encounter of a material. A change of state counts only from the state in which it is
    /// poured. Rules in which it is only a bystander, as most materials would be, are left out.
    pub fn encounters_of(&self, id: u8) -> Vec<Encounter> {
        let ids_of = |role: &Role| {
            let forms = self.forms().iter();
            let met = forms.filter(|form| form.codes.clone().any(|it| role.matches.contains(it)));
            BTreeSet::from_iter(met.map(|form| form.id))
        };
        let change = |role: &Role, from: u8| {
            let (Product::Exactly(code) | Product::Shaded(code)) = role.product else {
                return None;
            };
            let (form, poured) = (self.form(code)?, self.base(from)?);
            if form.id != from {
                return Some(self.base(form.id)?.codes.start);
            }
            let was_poured = poured.codes.clone().any(|it| role.matches.contains(it));
            (was_poured && form.state.is_some()).then_some(form.codes.start)
        };
        let mut found = BTreeMap::<_, BTreeSet<u8>>::new();
        for case in self.rules().iter().flat_map(|rule| &rule.cases) {
            let sides = match case {
                Case::Alone(cell) => vec![(cell, None)],
                Case::Touching(first, _, second) => {
                    vec![(first, Some(second)), (second, Some(first))]
                }
            };
            for (own, other) in sides {
                let (peers, becomes) = (ids_of(own), change(own, id));
                let is_bystander =
                    becomes.is_none() && 2 * peers.len() > self.set().materials.len();
                if !peers.contains(&id) || is_bystander {
                    continue;
                }
                let Some(other) = other else {
                    found.entry((false, becomes, None)).or_default();
                    continue;
                };
                for partner in ids_of(other) {
                    found
                        .entry((true, becomes, change(other, partner)))
                        .or_default()
                        .insert(partner);
                }
            }
        }
        let changes = found.into_iter().filter(|((_, own, other), _)| own.or(*other).is_some());
        let encounter = |((_, becomes, partner_becomes), partners)| Encounter {
            partners,
            becomes,
            partner_becomes,
        };
        changes.map(encounter).collect()
    }
}
