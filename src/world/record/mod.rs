//! Records: the forms in which saves and hashes hold a world.
//!
//! Every key is spelled out here, apart from the field that it comes from, so the program's own
//! types can change without a file or a hash changing. A record names all of its type's fields, so a
//! new field does not compile until it has a key. Give that key `#[serde(default)]`, and older saves
//! open as before. A word that users type, such as a phase, is held as the manual spells it.

mod herd;
mod materials;
mod state;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use glam::{DQuat, DVec2, DVec3, IVec3, UVec3, Vec3};

pub(crate) use materials::MaterialSetRecord;
pub(crate) use state::StateRecord;

/// A value that is kept as an `R`.
pub(crate) trait Recorded<R>: Sized {
    fn to_record(&self) -> R;

    /// A record may come from any file, so this can fail.
    fn from_record(record: R) -> Result<Self>;
}

/// Declares a struct's record: each line is a key, its type in the record, and its field.
macro_rules! record {
    ($($record:ident of $owner:ty { $($(#[$option:meta])* $key:literal: $kept:ty = $field:ident,)* })*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $record {
            $($(#[$option])* #[serde(rename = $key)] pub $field: $kept,)*
        }

        impl Recorded<$record> for $owner {
            fn to_record(&self) -> $record {
                $record { $($field: self.$field.to_record(),)* }
            }

            fn from_record(record: $record) -> anyhow::Result<Self> {
                Ok(Self { $($field: Recorded::from_record(record.$field)?,)* })
            }
        }
    )*};
}

/// Declares types that are their own records.
macro_rules! verbatim {
    ($($plain:ty),*) => {$(
        impl Recorded<Self> for $plain {
            fn to_record(&self) -> Self {
                Clone::clone(self)
            }

            fn from_record(record: Self) -> anyhow::Result<Self> {
                Ok(record)
            }
        }
    )*};
}

use {record, verbatim};

verbatim!(bool, u8, u32, u64, usize, f32, f64, String, [usize; 2], [f64; 2], (usize, DVec3));
verbatim!(IVec3, UVec3, Vec3, DVec2, DVec3, DQuat);

impl<R, T: Recorded<R>> Recorded<Option<R>> for Option<T> {
    fn to_record(&self) -> Option<R> {
        self.as_ref().map(T::to_record)
    }

    fn from_record(record: Option<R>) -> Result<Self> {
        record.map(T::from_record).transpose()
    }
}

impl<R, T: Recorded<R>> Recorded<Vec<R>> for Vec<T> {
    fn to_record(&self) -> Vec<R> {
        self.iter().map(T::to_record).collect()
    }

    fn from_record(record: Vec<R>) -> Result<Self> {
        record.into_iter().map(T::from_record).collect()
    }
}

impl<R, T: Recorded<R>> Recorded<BTreeMap<String, R>> for BTreeMap<String, T> {
    fn to_record(&self) -> BTreeMap<String, R> {
        self.iter().map(|(name, value)| (name.clone(), value.to_record())).collect()
    }

    fn from_record(record: BTreeMap<String, R>) -> Result<Self> {
        record.into_iter().map(|(name, value)| Ok((name, T::from_record(value)?))).collect()
    }
}

impl<R, T: Recorded<R>> Recorded<R> for Arc<T> {
    fn to_record(&self) -> R {
        T::to_record(self)
    }

    fn from_record(record: R) -> Result<Self> {
        T::from_record(record).map(Self::new)
    }
}
