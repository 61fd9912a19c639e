//! `--set KEY=VALUE`: values that take the place of a file's own before it is parsed.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The keys that are `[0, 0, 0]` where they are left out, so that one number of them can be set.
const ZERO_BY_DEFAULT: [&[&str]; 2] = [&["wind", "velocity"], &["model", "at"]];

/// One `KEY=VALUE`.
#[derive(Clone, Debug)]
pub struct Override {
    pub typed: String,
    /// Where it counts as being written: past the end of the file, so that errors can tell it apart.
    pub span: Range<usize>,
}

impl Override {
    /// The one that follows a text, or another override, which ends at `end`.
    pub fn after(end: usize, typed: &str) -> Self {
        Self { typed: typed.into(), span: end + 1..end + 2 + typed.len() }
    }

    /// The names and the indices of its key. `a.0.b` and `a[0].b` are the same.
    pub fn steps(typed: &str) -> impl Iterator<Item = &str> {
        let key = typed.split('=').next().unwrap_or_default();
        key.split(['.', '[', ']']).map(str::trim).filter(|step| !step.is_empty())
    }

    pub fn apply<'a>(&'a self, root: DeTable<'a>) -> Result<DeTable<'a>, String> {
        const DEEPEST: usize = 16;
        let steps: Vec<_> = Self::steps(&self.typed).collect();
        let text = self.typed.split_once('=').map(|(_, text)| text.trim());
        let text = text.filter(|text| !text.is_empty() && (1..=DEEPEST).contains(&steps.len()));
        let text = text.ok_or("write it as KEY=VALUE, such as seed=7")?;
        let value = match DeValue::parse(text) {
            Ok(value) => self.claimed(value.into_inner()),
            Err(error) if text.starts_with(['[', '{', '"', '\'']) => {
                return Err(error.message().into());
            }
            // A shell has taken the quotes off a name.
            Err(_) => self.here(DeValue::String(text.into())),
        };
        let mut root = self.here(DeValue::Table(root));
        self.set(&mut root, &steps, value)?;
        match root.into_inner() {
            DeValue::Table(root) => Ok(root),
            _ => Err("the key is missing".into()),
        }
    }

    fn is_zero_by_default(&self) -> bool {
        let names = Self::steps(&self.typed).filter(|step| step.parse::<usize>().is_err());
        let names = Vec::from_iter(names.map(str::to_lowercase));
        ZERO_BY_DEFAULT.iter().any(|key| *key == names)
    }

    fn here<T>(&self, value: T) -> Spanned<T> {
        Spanned::new(self.span.clone(), value)
    }

    /// The value, with every part of it placed here.
    fn claimed<'a>(&self, value: DeValue<'a>) -> Spanned<DeValue<'a>> {
        let claim = |part: Spanned<DeValue<'a>>| self.claimed(part.into_inner());
        self.here(match value {
            DeValue::Array(items) => DeValue::Array(items.into_iter().map(claim).collect()),
            DeValue::Table(table) => {
                let entries = table.into_iter();
                DeValue::Table(
                    entries.map(|(key, of)| (self.here(key.into_inner()), claim(of))).collect(),
                )
            }
            plain => plain,
        })
    }

    fn set<'a>(
        &self,
        node: &mut Spanned<DeValue<'a>>,
        steps: &[&'a str],
        value: Spanned<DeValue<'a>>,
    ) -> Result<(), String> {
        let [step, rest @ ..] = steps else {
            // Tables act in the order in which they are written, so one that is replaced keeps its place.
            let is_placed = node.get_ref().is_table() && value.get_ref().is_table();
            let start = if is_placed { node.span().start } else { self.span.start };
            *node = Spanned::new(start..self.span.end, value.into_inner());
            return Ok(());
        };
        let empty = || match rest.first().map(|next| next.parse::<usize>()) {
            Some(Ok(_)) if rest.len() == 1 && self.is_zero_by_default() => {
                let zeros = ["0"; 3].into_iter().flat_map(DeValue::parse);
                self.claimed(DeValue::Array(zeros.collect()))
            }
            Some(Ok(0)) => self.here(DeValue::Array(Default::default())),
            _ => self.here(DeValue::Table(DeTable::default())),
        };
        match (node.get_mut(), step.parse::<usize>()) {
            (DeValue::Table(table), _) => {
                let known = table.keys().find(|key| key.get_ref().eq_ignore_ascii_case(step));
                let key = known.cloned().unwrap_or_else(|| self.here((*step).into()));
                self.set(table.entry(key).or_insert_with(empty), rest, value)
            }
            (DeValue::Array(items), Ok(index)) => {
                if index == items.len() {
                    items.push(empty());
                }
                let missing =
                    format!("there is no item {index}: there are {}, from 0", items.len());
                self.set(items.get_mut(index).ok_or(missing)?, rest, value)
            }
            (DeValue::Array(items), Err(_)) => match items.as_mut() {
                [only] => self.set(only, steps, value),
                all => Err(format!(
                    "`{step}` is in a list of {}: say which by its index from 0, as in `0.{step}`",
                    all.len()
                )),
            },
            (other, _) => Err(format!("`{step}` is looked for in a plain {}", other.type_str())),
        }
    }
}
