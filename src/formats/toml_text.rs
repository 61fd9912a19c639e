//! The one TOML reader, for scenes, materials, linkages and edits.
//!
//! It takes files as people type them: keys and variants in any letter case, `6` for `6.0` and
//! `6.0` for `6`. It refuses `nan` and `inf`, and every error names its line. Wrap a field in
//! [`toml::Spanned`] to report on it later with [`error_at`]. `#[serde(flatten)]` and `untagged`
//! hide the wanted type from the reader, and so lose the leniency.

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The longest text file that is read.
pub const MAX_TEXT_BYTES: u64 = 64 << 20;

/// Reads a text file, for [`parse`].
pub fn read(path: &Path) -> Result<String> {
    super::reading(path, || {
        let bytes = super::read_limited(path, MAX_TEXT_BYTES)?;
        ensure!(!bytes.is_empty(), "the file is empty");
        String::from_utf8(bytes).map_err(|_| anyhow!("it is not UTF-8 text; save it as UTF-8"))
    })
}

/// Parses `text`. `origin` names it in errors: a path, or a built-in name.
pub fn parse<T: DeserializeOwned>(origin: &str, text: &str) -> Result<T> {
    let root = DeTable::parse(text).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        // A no-break space or a curly quote, pasted from a page, looks right in an editor.
        let blamed = text.get(span.start..text.ceil_char_boundary(span.end.saturating_add(1)));
        let odd = blamed.and_then(|part| part.chars().find(|c| !c.is_ascii()));
        let hint = odd.map(|c| format!(" (`{c}` is U+{:04X}, not plain ASCII)", u32::from(c)));
        error_at(origin, text, span, format!("{}{}", error.message(), hint.unwrap_or_default()))
    })?;
    let root = Node { span: 0..0, value: DeValue::Table(root.into_inner()) };
    T::deserialize(root).map_err(|fault| match fault.span {
        Some(span) if span != (0..0) => error_at(origin, text, span, fault.message),
        _ => anyhow!("{origin}: {}", fault.message),
    })
}

/// An error about the bytes `span` of `text`, which gives the line's number and quotes it.
pub fn error_at(
    origin: &str,
    text: &str,
    span: Range<usize>,
    message: impl Display,
) -> anyhow::Error {
    let before = &text[..text.floor_char_boundary(span.start)];
    let number = before.matches('\n').count() + 1;
    let line = text.lines().nth(number - 1).unwrap_or_default().trim_start_matches('\u{feff}');
    let quote: String = line.trim().chars().filter(|c| !c.is_control()).take(100).collect();
    anyhow!("{origin}, line {number}: {message}\n    {quote}")
}

/// Says that `wrong` is no `kind` (a key, a material), and which of `known` is nearest.
pub fn unknown_name<'a>(
    kind: &str,
    wrong: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    match zandbak_compute::nearest_name(wrong, known) {
        Some(nearest) => format!("unknown {kind} `{wrong}`; the nearest is `{nearest}`"),
        None => format!("unknown {kind} `{wrong}`"),
    }
}

#[derive(Debug)]
struct Fault {
    message: String,
    /// The innermost value that was being read.
    span: Option<Range<usize>>,
}

impl Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.message.fmt(formatter)
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self { message: message.to_string(), span: None }
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::custom(unknown_name("key", key, known.iter().copied()))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        let unknown = unknown_name("name", name, known.iter().copied());
        Self::custom(format!("{unknown} (of {})", known.join(", ")))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("the key `{key}` is missing"))
    }
}

/// A parsed value, which bends towards the type that is asked of it.
struct Node<'de> {
    span: Range<usize>,
    value: DeValue<'de>,
}

impl<'de> From<Spanned<DeValue<'de>>> for Node<'de> {
    fn from(value: Spanned<DeValue<'de>>) -> Self {
        Self { span: value.span(), value: value.into_inner() }
    }
}

impl<'de> Node<'de> {
    /// Runs `read`, and blames this value for an error that nothing inside it has claimed.
    fn located<T>(self, read: impl FnOnce(Self) -> Result<T, Fault>) -> Result<T, Fault> {
        let span = self.span.clone();
        read(self).map_err(|fault| Fault { span: fault.span.or(Some(span)), ..fault })
    }

    fn float(&self) -> Option<f64> {
        self.value.as_float()?.as_str().parse().ok()
    }

    fn whole_number<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.float() {
            Some(float) if float.fract() == 0.0 && float.abs() < 9e15 => {
                self.located(|_| visitor.visit_i64(float as i64))
            }
            _ => self.deserialize_any(visitor),
        }
    }
}

/// Respells `name` as the one of `known` that it matches but for letter case.
fn respelled<'de>(name: toml::de::DeString<'de>, known: &[&'static str]) -> DeValue<'de> {
    let matched = known.iter().find(|known| known.eq_ignore_ascii_case(&name));
    DeValue::String(matched.map_or(name, |&known| known.into()))
}

fn entries<'de>(
    table: DeTable<'de>,
    known: &'static [&'static str],
) -> MapDeserializer<'de, impl Iterator<Item = (Node<'de>, Node<'de>)>, Fault> {
    MapDeserializer::new(table.into_iter().map(move |(key, value)| {
        (Node { span: key.span(), value: respelled(key.into_inner(), known) }, value.into())
    }))
}

macro_rules! whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            self.whole_number(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Node<'de> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let float = self.float().filter(|&float| (float as f32).is_finite());
        self.located(|node| match node.value {
            DeValue::String(text) => visitor.visit_str(&text),
            DeValue::Boolean(flag) => visitor.visit_bool(flag),
            DeValue::Integer(integer) => {
                let (digits, radix) = (integer.as_str(), integer.radix());
                match (i64::from_str_radix(digits, radix), u64::from_str_radix(digits, radix)) {
                    (Ok(signed), _) => visitor.visit_i64(signed),
                    (_, Ok(unsigned)) => visitor.visit_u64(unsigned),
                    _ => Err(de::Error::custom("this number is too large")),
                }
            }
            DeValue::Float(_) => match float {
                Some(float) => visitor.visit_f64(float),
                None => Err(de::Error::custom("this is too large, or not a number")),
            },
            DeValue::Datetime(_) => {
                Err(de::Error::invalid_type(de::Unexpected::Other("a date or time"), &visitor))
            }
            DeValue::Array(items) => {
                SeqDeserializer::new(items.into_iter().map(Node::from)).deserialize_any(visitor)
            }
            DeValue::Table(table) => visitor.visit_map(entries(table, &[])),
        })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.located(|node| match node.value {
            _ if is_spanned(name) => {
                let span = node.span.clone();
                visitor.visit_map(SpannedDeserializer::new(node, span))
            }
            DeValue::Table(table) => visitor.visit_map(entries(table, keys)),
            other => Err(de::Error::custom(format!(
                "found {} where one table should be, with keys from: {}",
                other.type_str(),
                keys.join(", ")
            ))),
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.located(|node| match node.value {
            DeValue::String(name) => {
                let name = respelled(name, variants);
                visitor.visit_enum(name.as_str().unwrap_or_default().into_deserializer())
            }
            DeValue::Table(table) if table.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(entries(table, variants)))
            }
            _ => Err(de::Error::custom(format!("expected one of: {}", variants.join(", ")))),
        })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.value.is_table() {
            let message = "expected a list; a table that can repeat is written [[like_this]]";
            return self.located(|_| Err(de::Error::custom(message)));
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.located(|node| visitor.visit_some(node))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.located(|node| visitor.visit_newtype_struct(node))
    }

    whole_numbers! {
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
    }

    serde::forward_to_deserialize_any! {
        bool f32 f64 char str string bytes byte_buf map unit unit_struct tuple tuple_struct
        identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Fault> for Node<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
