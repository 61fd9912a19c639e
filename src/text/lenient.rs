//! A deserializer that bends each value towards the type that is asked of it, and whose errors speak
//! of TOML's types and not Rust's.
//!
//! `#[serde(flatten)]` and `untagged` hide the wanted type from it, and so lose both.

use std::fmt::{self, Display};
use std::ops::Range;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::unknown_choice;

/// The span of the whole text, which is on no line.
const NOWHERE: Range<usize> = 0..0;
/// Floats hold every whole number up to this.
const MAX_WHOLE_FLOAT: f64 = 9e15;

pub fn deserialize<T: DeserializeOwned>(root: DeTable) -> Result<T, Fault> {
    T::deserialize(Node { span: NOWHERE, value: DeValue::Table(root) })
        .map_err(|fault| Fault { span: fault.span.filter(|span| *span != NOWHERE), ..fault })
}

#[derive(Debug)]
pub struct Fault {
    pub message: String,
    /// The innermost value that was being read.
    pub span: Option<Range<usize>>,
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
        Self::custom(unknown_choice("key", key, known))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::custom(unknown_choice("name", name, known))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("the key `{key}` is missing"))
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self::custom(format!("the key `{key}` is given twice"))
    }
}

/// A parsed value.
struct Node<'de> {
    span: Range<usize>,
    value: DeValue<'de>,
}

impl<'de> From<Spanned<DeValue<'de>>> for Node<'de> {
    fn from(value: Spanned<DeValue<'de>>) -> Self {
        Self { span: value.span(), value: value.into_inner() }
    }
}

impl Node<'_> {
    /// Runs `read`, and blames this value for an error that nothing inside it has claimed.
    fn located<T>(self, read: impl FnOnce(Self) -> Result<T, Fault>) -> Result<T, Fault> {
        let span = self.span.clone();
        read(self).map_err(|fault| Fault { span: fault.span.or(Some(span)), ..fault })
    }

    fn mismatch(&self, wanted: impl Display) -> Fault {
        let found = match &self.value {
            DeValue::String(text) => format!("the text {text:?}"),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(flag) => flag.to_string(),
            DeValue::Datetime(_) => "a date or a time".into(),
            DeValue::Array(items) => format!("a list of {}", items.len()),
            DeValue::Table(_) => "a table".into(),
        };
        Fault { message: format!("expected {wanted}, not {found}"), span: Some(self.span.clone()) }
    }

    fn float(&self) -> Option<f64> {
        self.value.as_float()?.as_str().parse().ok()
    }

    fn whole_number(&self) -> Option<i128> {
        match &self.value {
            DeValue::Integer(integer) => {
                i128::from_str_radix(integer.as_str(), integer.radix()).ok()
            }
            _ => (self.float())
                .filter(|float| float.fract() == 0.0 && float.abs() < MAX_WHOLE_FLOAT)
                .map(|float| float as i128),
        }
    }
}

/// Respells `name` as the one of `known` that it matches but for letter case.
fn respelled<'de>(name: DeString<'de>, known: &[&'static str]) -> DeString<'de> {
    let matched = known.iter().find(|known| known.eq_ignore_ascii_case(&name));
    matched.map_or(name, |&known| known.into())
}

/// Refuses a key that is there in two letter cases, which TOML takes for two keys.
fn check_spellings(table: &DeTable, known: &[&str]) -> Result<(), Fault> {
    for name in known {
        let mut spellings = table.keys().filter(|key| key.get_ref().eq_ignore_ascii_case(name));
        if let (Some(first), Some(second)) = (spellings.next(), spellings.next()) {
            let message = format!("`{first}` and `{second}` are one key; spell it one way");
            return Err(Fault { message, span: Some(second.span()) });
        }
    }
    Ok(())
}

fn entries<'de>(
    table: DeTable<'de>,
    known: &'static [&'static str],
) -> MapDeserializer<'de, impl Iterator<Item = (Node<'de>, Node<'de>)>, Fault> {
    MapDeserializer::new(table.into_iter().map(move |(key, value)| {
        let span = key.span();
        (Node { span, value: DeValue::String(respelled(key.into_inner(), known)) }, value.into())
    }))
}

macro_rules! whole_numbers {
    ($($method:ident: $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            let number = self.whole_number().ok_or_else(|| self.mismatch("a whole number"))?;
            let (low, high) = (<$type>::MIN, <$type>::MAX);
            let number = <$type>::try_from(number)
                .map_err(|_| self.mismatch(format_args!("a whole number from {low} to {high}")))?;
            self.located(|_| number.into_deserializer().deserialize_any(visitor))
        }
    )*};
}

macro_rules! plain_values {
    ($($method:ident: $kind:pat => $wanted:literal,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            match self.value {
                $kind => self.deserialize_any(visitor),
                _ => Err(self.mismatch($wanted)),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Node<'de> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.located(|node| match node.value {
            DeValue::String(text) => visitor.visit_str(&text),
            DeValue::Boolean(flag) => visitor.visit_bool(flag),
            DeValue::Integer(_) => node.deserialize_i64(visitor),
            DeValue::Float(_) => match node.float().filter(|&float| (float as f32).is_finite()) {
                Some(float) => visitor.visit_f64(float),
                None => Err(de::Error::custom("this is too large, or not a number")),
            },
            DeValue::Datetime(_) => Err(node.mismatch("a number or text")),
            DeValue::Array(items) => {
                SeqDeserializer::new(items.into_iter().map(Node::from)).deserialize_any(visitor)
            }
            DeValue::Table(table) => visitor.visit_map(entries(table, &[])),
        })
    }

    whole_numbers! {
        deserialize_u8: u8, deserialize_u16: u16, deserialize_u32: u32, deserialize_u64: u64,
        deserialize_i8: i8, deserialize_i16: i16, deserialize_i32: i32, deserialize_i64: i64,
    }

    plain_values! {
        deserialize_bool: DeValue::Boolean(_) => "true or false",
        deserialize_f32: DeValue::Float(_) | DeValue::Integer(_) => "a number",
        deserialize_f64: DeValue::Float(_) | DeValue::Integer(_) => "a number",
        deserialize_str: DeValue::String(_) => "text in quotes",
        deserialize_string: DeValue::String(_) => "text in quotes",
        deserialize_map: DeValue::Table(_) => "a table",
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
            DeValue::Table(table) => {
                check_spellings(&table, keys)?;
                visitor.visit_map(entries(table, keys))
            }
            _ => Err(node.mismatch(format_args!("one table (of {})", keys.join(", ")))),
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
                visitor.visit_enum(respelled(name, variants).into_deserializer())
            }
            DeValue::Table(table) if table.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(entries(table, variants)))
            }
            _ => Err(node.mismatch(format_args!("one name (of {})", variants.join(", ")))),
        })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value {
            DeValue::Array(_) => self.deserialize_any(visitor),
            DeValue::Table(_) => Err(self.mismatch("a list, such as tables written [[like_this]]")),
            _ => Err(self.mismatch("a list in square brackets")),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Fault> {
        match &self.value {
            DeValue::Array(items) if items.len() == len => self.deserialize_any(visitor),
            _ => Err(self.mismatch(format_args!("a list of {len}"))),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.deserialize_tuple(len, visitor)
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

    serde::forward_to_deserialize_any! {
        char bytes byte_buf unit unit_struct identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Fault> for Node<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
