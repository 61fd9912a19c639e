//! A save's fields: each is its bytes as the GPU holds them, after the cells.

use std::io::{Read, Write};

use anyhow::{Context, Result, ensure};
use glam::UVec3;
use zandbak_compute::{Field, Fields};

/// The name of each field, and its length in bytes, in the order that they follow.
pub(super) type Index = Vec<(String, usize)>;

pub(super) fn index_of(fields: &Fields) -> Index {
    fields.iter().map(|(field, bytes)| (field.name.into(), bytes.len())).collect()
}

pub(super) fn write(fields: &Fields, out: &mut dyn Write) -> Result<()> {
    Ok(fields.iter().try_for_each(|(_, bytes)| out.write_all(bytes))?)
}

pub(super) fn read(size: UVec3, index: &Index, from: &mut dyn Read) -> Result<Fields> {
    let mut fields = Fields::default();
    for (name, length) in index {
        let field = Field::all()
            .find(|field| field.name == name)
            .with_context(|| format!("it is from a newer Zandbak: it has the field `{name}`"))?;
        ensure!(*length <= field.most_bytes(size), "it is corrupt: its field `{name}` is too long");
        let mut bytes = vec![0; *length];
        from.read_exact(&mut bytes)
            .with_context(|| format!("it is corrupt: its field `{name}` is cut short"))?;
        fields.insert(field, &bytes);
    }
    Ok(fields)
}
