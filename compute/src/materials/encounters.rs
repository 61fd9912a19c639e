//! What the rules say of one material, in terms of whole materials.

use std::collections::{BTreeMap, BTreeSet};

use super::Materials;
use super::rule::{Case, Product, Role};

/// A way in which a material turns into another, or turns another. All are public ids.
#[derive(Debug, PartialEq, Eq)]
pub struct Encounter {
    /// Any of these must touch it. With none, it happens by itself.
    pub partners: BTreeSet<u8>,
    /// What it turns into.
    pub becomes: Option<u8>,
    /// What the partner turns into.
    pub partner_becomes: Option<u8>,
}

impl Materials {
    /// Every encounter of a material. Changes of state are left out, and so are rules in which it is
    /// only a bystander, as most materials would be.
    pub fn encounters_of(&self, id: u8) -> Vec<Encounter> {
        let ids_of = |role: &Role| {
            let forms = self.forms().iter();
            let met = forms.filter(|form| form.codes.clone().any(|it| role.matches.contains(it)));
            BTreeSet::from_iter(met.map(|form| form.id))
        };
        let change = |role: &Role, from: u8| match role.product {
            Product::Exactly(code) | Product::Shaded(code) => {
                Some(self.id_of(code)).filter(|&to| to != from)
            }
            Product::Unchanged => None,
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
